burnish_module(game
  SOURCES checkpoint.c cover.c foreign_saves.c game.c game_clock.c game_packs.c history.c live.c
          live_states.c lookahead.c origin.c places.c reload.c rewinder.c runner.c save_keeper.c
          saving.c session.c start.c states.c tape.c versions.c watched_bytes.c
  USES capture machine presenter record)
target_compile_definitions(game PUBLIC BURNISH_VERSION="${PROJECT_VERSION}")
add_dependencies(game hatari_plugin)
