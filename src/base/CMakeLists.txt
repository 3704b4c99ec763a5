burnish_module(base SOURCES buffer.c error.c file.c key_map.c USES m)
