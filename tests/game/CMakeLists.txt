burnish_test(test_store USES test_support game)
burnish_test(test_pacing SOURCES fake_game.c USES test_support window)
burnish_test(test_threads SOURCES fake_game.c USES test_support game)

burnish_test(test_games_in_turn USES test_support game)
add_dependencies(test_games_in_turn gatecrash profiles gameboy_roms)
target_compile_definitions(test_games_in_turn PRIVATE ROMS="${PROJECT_BINARY_DIR}/tests/gameboy/roms")
foreach(name test_live_states test_rewinder)
  burnish_test(${name} USES test_support tools)
  add_dependencies(${name} gatecrash profiles gameboy_roms toy_libretro)
  target_compile_definitions(${name} PRIVATE ROMS="${PROJECT_BINARY_DIR}/tests/gameboy/roms"
                             TOY="$<TARGET_FILE:toy_libretro>" FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
endforeach()
burnish_test(test_figures USES test_support tools)
add_dependencies(test_figures gatecrash profiles)
target_compile_definitions(test_figures PRIVATE PROJECT="${PROJECT_SOURCE_DIR}")
# Beside the folder "runtime", as the program is.
set_target_properties(test_games_in_turn test_figures test_live_states test_rewinder
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_tests_properties(test_threads test_games_in_turn PROPERTIES LABELS threads)
