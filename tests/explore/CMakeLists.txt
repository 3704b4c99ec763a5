burnish_test(test_explorer SOURCES corridor.c USES tools)
burnish_test(test_lives USES tools)
add_test(NAME explore_commands COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh ${PROJECT_BINARY_DIR})
set_tests_properties(explore_commands PROPERTIES TIMEOUT 600)
