# No sanitizer is in these, since the program that loads them has none.
add_library(toy_libretro MODULE toy_core.c toy_faults.c)
target_link_libraries(toy_libretro PRIVATE libretro_header Threads::Threads m)
add_library(no_core MODULE toy_faults.c)
target_link_libraries(no_core PRIVATE libretro_header Threads::Threads)
set_target_properties(toy_libretro no_core PROPERTIES PREFIX "")

function(cores_test name script)
  add_test(NAME cores_${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(cores_${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

foreach(name choice devices efp faults output saves window)
  cores_test(${name} ${name})
endforeach()
foreach(game nova.nes feline.gba superbossgaiden.sfc helmet_en.tap helmet.sna)
  cores_test(${game} real_games ${game})
endforeach()
