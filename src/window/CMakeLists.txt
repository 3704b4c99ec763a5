burnish_module(window
  SOURCES action_table.c actions.c bindings.c controllers.c controls.c events.c hud.c key_list.c notes.c
          pacer.c play.c screenshot.c sound.c trigger.c window.c
  USES annotate game)
