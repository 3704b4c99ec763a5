burnish_module(pack
  SOURCES layer.c loader.c names.c pack.c pack_set.c recolour.c tinted.c
  DESKTOP archive.c
  USES art PkgConfig::jansson PkgConfig::libzip)
