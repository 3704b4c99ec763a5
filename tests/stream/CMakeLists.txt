burnish_test(test_matcher USES test_support)
burnish_test(test_surround USES test_support)
