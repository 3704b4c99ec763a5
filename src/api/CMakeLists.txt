burnish_module(api
  SOURCES channels.c frames.c images.c stage.c
  DESKTOP gl.c gl_state.c look.c packs.c pictures.c recording.c render.c
  USES capture presenter record)
