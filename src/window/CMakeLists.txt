burnish_module(window
  SOURCES action_table.c actions.c app.c bindings.c clip.c controllers.c controls.c events.c games.c
          hud.c key_list.c launch.c notes.c pacer.c picker.c play.c play_packs.c preferences.c
          screenshot.c sound.c trigger.c window.c
          menu/browser_screen.c menu/game_screens.c menu/input.c menu/key_screens.c
          menu/library_screen.c menu/menu.c menu/message_screens.c menu/option_screen.c
          menu/pack_screen.c menu/preference_screens.c menu/start_screens.c menu/state_screens.c
  USES annotate collection game tools ui)
