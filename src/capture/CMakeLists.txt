burnish_module(capture
  SOURCES bands.c capture.c completion.c cover.c pending.c progress.c residual.c sheet.c
  USES finder)
