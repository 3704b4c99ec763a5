burnish_module(base SOURCES buffer.c error.c file.c hex.c key_map.c USES m)
