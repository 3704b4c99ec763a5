# For this build and the web's. Both lists need this folder on the include path, and the painter's
# assets.c beside them.
set(GATECRASH_LOGIC_SOURCES
  logic/arithmetic.c logic/boss.c logic/camera.c logic/carrier.c logic/collisions.c logic/core.c
  logic/display.c logic/effects.c logic/enemies.c logic/fixtures.c logic/game.c logic/guardian.c
  logic/kinds.c logic/maze.c logic/maze_build.c logic/objects.c logic/play.c logic/script.c
  logic/ship.c logic/shop.c logic/stars.c logic/terrain.c
  levels/foundry.c levels/levels.c levels/maze_plan.c levels/maze_sections.c levels/maze_waves.c
  levels/reef.c
  sound/sequencer.c sound/tune.c)
list(TRANSFORM GATECRASH_LOGIC_SOURCES PREPEND ${CMAKE_CURRENT_LIST_DIR}/)

set(GATECRASH_PORT_SOURCES
  port/artwork.c port/port.c port/synthesiser.c port/view.c port/world.c)
list(TRANSFORM GATECRASH_PORT_SOURCES PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
