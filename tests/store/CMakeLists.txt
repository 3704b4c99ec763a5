burnish_test(test_store USES test_support store)
