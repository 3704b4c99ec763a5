burnish_module(api
  SOURCES channels.c frames.c images.c stage.c
  DESKTOP gl.c gl_state.c packs.c recording.c render.c
  USES presenter record)
