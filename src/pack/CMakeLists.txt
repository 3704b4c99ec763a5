burnish_module(pack
  SOURCES archive.c layer.c loader.c names.c pack.c pack_set.c recolour.c tinted.c
  USES art PkgConfig::jansson PkgConfig::libzip PkgConfig::stb)
