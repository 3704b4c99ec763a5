burnish_module(store SOURCES foreign_saves.c places.c save_keeper.c states.c versions.c USES session)
