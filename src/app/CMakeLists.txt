burnish_module(app
  SOURCES check.c controls.c coverage.c game.c game_search.c hud.c inspect.c inspect_frame.c
          inspect_timing.c options.c painter.c panel.c play.c play_actions.c play_source.c record.c
          render.c report.c runtime.c screenshot.c sound.c verify.c video.c window.c
  USES pack live motion record render session profile PkgConfig::popt PkgConfig::SDL2_ttf)
add_subdirectory(pack)
target_compile_definitions(app PUBLIC BURNISH_VERSION="${PROJECT_VERSION}")

add_executable(burnish main.c)
target_link_libraries(burnish PRIVATE app)
set_target_properties(burnish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(burnish hatari_plugin)

find_file(BURNISH_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF REQUIRED)
file(CREATE_LINK ${BURNISH_FONT} ${BURNISH_RUNTIME_DIR}/font.ttf SYMBOLIC)
