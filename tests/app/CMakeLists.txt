burnish_test(test_controls USES app)
