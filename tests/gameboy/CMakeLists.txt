add_subdirectory(roms)
add_subdirectory(unit)

function(gameboy_test name script)
  add_test(NAME gameboy_${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(gameboy_${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

foreach(name commands files keeping_saves motion pictures saves)
  gameboy_test(${name} ${name})
endforeach()
foreach(rom tobu.gb Rebound.gbc RenegadeRush.gb shocklobster.gb rex-runner.gb tuff.gb dmg-acid2.gb
            cgb-acid2.gbc)
  gameboy_test(${rom} real_games ${rom})
endforeach()
