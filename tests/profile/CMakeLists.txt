burnish_test(test_planar USES test_support profile)
burnish_test(test_profile USES test_support profile)
