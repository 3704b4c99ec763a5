burnish_test(test_pack_set USES test_support pack render)
set_tests_properties(test_pack_set PROPERTIES LABELS threads)
burnish_test(test_pack_reader USES test_support pack)
