burnish_module(pack SOURCES archive.c pack.c
  USES art PkgConfig::jansson PkgConfig::libzip PkgConfig::pixman-1)
