set(scenes random_scene.c ../art/sample_art.c)
burnish_test(test_cpu_renderer SOURCES ${scenes} reference.c USES render)
burnish_test(test_gl_renderer SOURCES ${scenes} USES render)
