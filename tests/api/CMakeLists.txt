burnish_test(test_api USES api)
