foreach(name library play)
  add_executable(timed-${name} timed_${name}.c ${PROJECT_SOURCE_DIR}/src/cli/main.c)
  target_link_libraries(timed-${name} PRIVATE cli)
  target_link_options(timed-${name} PRIVATE LINKER:--wrap=main,--wrap=SDL_PollEvent,--wrap=SDL_UpdateWindowSurface)
endforeach()
target_link_options(timed-library PRIVATE LINKER:--wrap=view_draw)

add_executable(burnish-bench art_quality.c explorer.c interpolation.c live_path.c main.c
                             memory.c pictures.c pilot.c pixman_peer.c plain_core.c plain_mgba.c
                             read_ahead.c recording.c renderer.c rewind.c stock.c upscaler.c window.c
                             ../tests/art/truth.c)
target_include_directories(burnish-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(burnish-bench PRIVATE cli mgba libretro_header ${CMAKE_DL_LIBS})
add_dependencies(burnish-bench timed-library timed-play gameboy_roms)
target_compile_definitions(burnish-bench PRIVATE PROJECT="${PROJECT_SOURCE_DIR}" BUILD="${PROJECT_BINARY_DIR}"
                           BURNISH="$<TARGET_FILE:burnish>"
                           ROMS="${PROJECT_BINARY_DIR}/tests/gameboy/roms")
set_target_properties(burnish-bench timed-library timed-play PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
