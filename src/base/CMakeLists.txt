burnish_module(base SOURCES buffer.c error.c file.c hex.c key_map.c listener.c output.c process.c temp_folder.c
               USES m PkgConfig::libxxhash)
