add_library(toy_game STATIC toy_game.c whole_map.c)
target_link_libraries(toy_game PUBLIC packtool test_support)

foreach(name test_check test_dump test_upscale)
  burnish_test(${name} USES toy_game)
endforeach()
target_compile_definitions(test_check PRIVATE FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/fixture")

add_executable(map_agreement map_agreement.c)
target_link_libraries(map_agreement PRIVATE toy_game record)
add_executable(paint_seen paint_seen.c)
target_link_libraries(paint_seen PRIVATE presenter record)

foreach(name artists_work commands llamatron shipping)
  add_test(NAME pack_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(pack_${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

foreach(name test_artists_day test_conditions test_extra_art test_found_paint test_paint test_places)
  burnish_test(${name} USES toy_game render)
endforeach()
target_compile_definitions(test_paint PRIVATE FIXTURE="${PROJECT_SOURCE_DIR}/tests/fixtures/version2/pack.zip")
