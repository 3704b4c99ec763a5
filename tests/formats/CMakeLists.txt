add_executable(print_stored print.c print_profile.c print_recording.c print_stored.c)
target_link_libraries(print_stored PRIVATE machine profile record)
target_compile_definitions(print_stored PRIVATE MODULES="${PROJECT_SOURCE_DIR}/profiles/lib")

add_test(NAME formats_version1
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/version1.sh ${PROJECT_BINARY_DIR})
set_tests_properties(formats_version1 PROPERTIES TIMEOUT 600)
