burnish_module(base
  SOURCES buffer.c error.c file.c hex.c key_map.c listener.c phrase.c
  DESKTOP folders.c gzip.c output.c process.c report.c temp_folder.c
  USES m PkgConfig::libxxhash PkgConfig::jansson PkgConfig::zlib)
