burnish_module(stream SOURCES frame.c image.c quad.c USES base PkgConfig::libxxhash)
