burnish_module(app
  SOURCES options.c overlay.c overlay_marks.c painter.c panel.c probe.c record.c render.c report.c runtime.c
          sound.c verify.c video.c window.c
          check/check.c check/coverage.c check/routines.c
          game/game.c game/search.c game/setup.c
          inspect/frame.c inspect/inspect.c inspect/timing.c
          pack/build.c pack/check.c pack/dump.c pack/progress.c pack/upscale.c pack/verbs.c
          pilot/explore.c pilot/explore_recordings.c pilot/map.c pilot/pilot.c pilot/route.c
          play/actions.c play/controls.c play/hud.c play/play.c play/reload.c play/screenshot.c play/source.c
  USES explore probe gatecrash_pilot pack packtool live motion record render session profile
       PkgConfig::popt PkgConfig::SDL2_ttf)
target_compile_definitions(app PUBLIC BURNISH_VERSION="${PROJECT_VERSION}")

add_executable(burnish main.c)
target_link_libraries(burnish PRIVATE app)
set_target_properties(burnish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(burnish hatari_plugin)

find_file(BURNISH_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF REQUIRED)
file(CREATE_LINK ${BURNISH_FONT} ${BURNISH_RUNTIME_DIR}/font.ttf SYMBOLIC)
