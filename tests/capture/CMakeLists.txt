burnish_test(test_capture USES test_support capture render)
