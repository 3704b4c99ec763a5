# They need the target `installed`.
if(BURNISH_SANITIZE)
  return()
endif()
foreach(name examples library package program)
  add_test(NAME install_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(install_${name} PROPERTIES TIMEOUT 600 LABELS install)
endforeach()
