burnish_test(test_bitmap_png USES art)
burnish_test(test_outline SOURCES sample_art.c USES art)
burnish_test(test_art_cache SOURCES sample_art.c USES art)
set_tests_properties(test_art_cache PROPERTIES LABELS threads)
