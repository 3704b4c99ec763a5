burnish_test(test_finder SOURCES rig.c world.c USES test_support capture motion render)
burnish_test(test_finder_parts USES test_support finder)
