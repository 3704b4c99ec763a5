burnish_module(collection
  SOURCES choices.c library.c scanner.c store.c user_packs.c
  USES game PkgConfig::glib-2.0)
