foreach(name gatecrash_boss_test gatecrash_camera_test gatecrash_maze_plan_test gatecrash_maze_test
             gatecrash_parts_test gatecrash_play_test gatecrash_shop_test)
  burnish_test(${name} USES gatecrash_bot)
endforeach()

add_library(frame_match STATIC frame_match.c)
target_include_directories(frame_match PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(frame_match PUBLIC stream)
burnish_test(frame_match_test USES frame_match)
burnish_test(gatecrash_port_test USES frame_match gatecrash_port api)
burnish_test(gatecrash_synthesiser_test USES gatecrash_port)

add_executable(compare_port compare_port.c spectrum.c)
target_link_libraries(compare_port PRIVATE frame_match gatecrash_port api record)
add_test(NAME gatecrash_port_equals_68000
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/port.sh ${PROJECT_BINARY_DIR})
set_tests_properties(gatecrash_port_equals_68000 PROPERTIES TIMEOUT 300)
