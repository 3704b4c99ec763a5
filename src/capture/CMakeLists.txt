burnish_module(capture
  SOURCES bands.c capture.c cover.c pending.c progress.c residual.c sheet.c
  USES stream)
