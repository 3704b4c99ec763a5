burnish_test(test_planar USES test_support profile)
burnish_test(test_profile USES test_support profile)
target_compile_definitions(test_profile PRIVATE MODULES="${PROJECT_SOURCE_DIR}/profiles/lib")
