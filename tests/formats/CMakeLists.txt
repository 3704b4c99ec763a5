add_executable(print_stored print.c print_profile.c print_recording.c print_stored.c)
target_link_libraries(print_stored PRIVATE machine profile record)
target_compile_definitions(print_stored PRIVATE MODULES="${PROJECT_SOURCE_DIR}/profiles/lib")

foreach(version version1 version2)
  add_test(NAME formats_${version}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${version}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(formats_${version} PROPERTIES TIMEOUT 600)
endforeach()
