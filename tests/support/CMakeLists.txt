add_library(test_support STATIC scratch.c stage_set.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC stream PkgConfig::cmocka)
