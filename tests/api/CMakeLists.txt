burnish_test(test_api SOURCES small_stage.c USES api test_support)
burnish_test(test_api_gl SOURCES small_stage.c USES api test_support)
burnish_test(test_api_pictures USES api game test_support)
add_dependencies(test_api_pictures gatecrash profiles)
target_compile_definitions(test_api_pictures PRIVATE PROJECT="${PROJECT_SOURCE_DIR}")
# Beside the folder "runtime", as the program is.
set_target_properties(test_api_pictures PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
burnish_test(test_api_quads SOURCES small_stage.c USES api test_support)
burnish_test(test_api_packs SOURCES small_stage.c USES api packtool test_support)

# With our warnings and sanitizers; tests/install builds them as a user does.
foreach(name balloon emulator opengl)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/examples/${name}.c)
  target_link_libraries(${name} PRIVATE api PkgConfig::sdl2)
endforeach()
add_executable(version1 ../install/version1.c)
target_link_libraries(version1 PRIVATE api)
