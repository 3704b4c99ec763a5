burnish_test(test_recording USES test_support record)
