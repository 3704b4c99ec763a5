target_sources(app PRIVATE build.c check.c dump.c progress.c upscale.c verbs.c)
target_link_libraries(app PUBLIC packtool)
