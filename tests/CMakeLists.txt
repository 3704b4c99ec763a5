# burnish_test(NAME [SOURCES ...] USES ...): NAME.c as a cmocka program.
function(burnish_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${name}.c ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE sanitizers PkgConfig::cmocka m ${ARG_USES})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

foreach(folder support base stream art render finder capture profile machine motion record pack packtool game api window
               gatecrash pilot explore probe cli gameboy cores formats limits install fuzz)
  add_subdirectory(${folder})
endforeach()

add_test(NAME structure COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/structure.sh)

# These run under ThreadSanitizer as well.
add_custom_target(threaded_tests DEPENDS test_threads test_games_in_turn test_art_cache test_pack_set test_cpu_bands)
