burnish_test(test_base USES test_support)
