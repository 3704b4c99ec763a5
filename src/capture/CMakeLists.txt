burnish_module(capture SOURCES capture.c cover.c residual.c sheet.c USES stream)
