burnish_module(api SOURCES channels.c frames.c images.c render_cpu.c stage.c USES motion render)
target_include_directories(api PUBLIC ${PROJECT_SOURCE_DIR}/include)
