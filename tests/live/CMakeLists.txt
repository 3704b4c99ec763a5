foreach(name test_pacing test_threads)
  burnish_test(${name} SOURCES fake_game.c USES test_support live render)
endforeach()
set_tests_properties(test_threads PROPERTIES LABELS threads)
