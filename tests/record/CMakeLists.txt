burnish_test(test_recording USES test_support record)

burnish_test(test_live_and_replay USES test_support motion record render game)
add_dependencies(test_live_and_replay hatari_plugin profiles)
target_compile_definitions(test_live_and_replay PRIVATE RUNTIME="${BURNISH_RUNTIME_DIR}"
                           PROJECT="${PROJECT_SOURCE_DIR}")

add_executable(change_input change_input.c)
target_link_libraries(change_input PRIVATE record)

add_executable(forge forge.c)
target_link_libraries(forge PRIVATE game PkgConfig::libzstd)
