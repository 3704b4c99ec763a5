burnish_test(test_base USES test_support)
burnish_test(test_output USES test_support)
target_link_options(test_output PRIVATE LINKER:--wrap=open)
