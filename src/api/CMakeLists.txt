burnish_module(api
  SOURCES channels.c frames.c gl.c gl_state.c images.c packs.c recording.c render.c stage.c
  USES motion pack record render)
target_include_directories(api PUBLIC ${PROJECT_SOURCE_DIR}/include)
