add_executable(burnish-bench explorer.c interpolation.c live_path.c main.c memory.c pictures.c pilot.c
                             pixman_peer.c plain_core.c plain_mgba.c read_ahead.c recording.c renderer.c
                             upscaler.c)
target_link_libraries(burnish-bench PRIVATE cli mgba libretro_header ${CMAKE_DL_LIBS})
add_dependencies(burnish-bench gameboy_roms)
target_compile_definitions(burnish-bench PRIVATE PROJECT="${PROJECT_SOURCE_DIR}"
                           BURNISH="$<TARGET_FILE:burnish>"
                           ROMS="${PROJECT_BINARY_DIR}/tests/gameboy/roms")
set_target_properties(burnish-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
