burnish_test(test_api SOURCES small_stage.c USES api test_support)
burnish_test(test_api_gl SOURCES small_stage.c USES api test_support)
burnish_test(test_api_packs SOURCES small_stage.c USES api packtool test_support)

# With our warnings and sanitizers; tests/install builds them as a user does.
add_executable(balloon ${PROJECT_SOURCE_DIR}/examples/balloon.c)
target_link_libraries(balloon PRIVATE api PkgConfig::sdl2)
add_executable(version1 ../install/version1.c)
target_link_libraries(version1 PRIVATE api)
