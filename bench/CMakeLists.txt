add_executable(burnish-bench main.c live_path.c read_ahead.c renderer.c interpolation.c recording.c upscaler.c)
target_link_libraries(burnish-bench PRIVATE app)
target_compile_definitions(burnish-bench PRIVATE PROJECT="${PROJECT_SOURCE_DIR}"
                           BURNISH="$<TARGET_FILE:burnish>")
set_target_properties(burnish-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
