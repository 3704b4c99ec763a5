burnish_module(app
  SOURCES options.c overlay.c overlay_marks.c painter.c panel.c phrase.c probe.c record.c render.c report.c
          runtime.c sound.c verify.c versions.c video.c window.c
          check/check.c check/coverage.c check/routines.c
          cli/help.c cli/option_table.c cli/verb_table.c
          game/game.c game/hosts.c game/origin.c game/saving.c game/search.c
          inspect/frame.c inspect/inspect.c inspect/timing.c
          pack/build.c pack/check.c pack/dump.c pack/progress.c pack/upscale.c
          pilot/explore.c pilot/explore_recordings.c pilot/map.c pilot/pilot.c pilot/route.c
          play/actions.c play/alerts.c play/controls.c play/hud.c play/key_list.c play/notes.c play/play.c play/reload.c
          play/screenshot.c play/source.c
          settings/action_table.c settings/bindings.c settings/defaults.c settings/file.c settings/settings.c
          settings/trigger.c settings/verb.c
  USES explore probe gatecrash_pilot pack packtool live motion record render store profile
       PkgConfig::inih PkgConfig::popt PkgConfig::SDL2_ttf)
target_compile_definitions(app PUBLIC BURNISH_VERSION="${PROJECT_VERSION}")

add_executable(burnish main.c)
target_link_libraries(burnish PRIVATE app)
set_target_properties(burnish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(burnish hatari_plugin)

find_file(BURNISH_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF REQUIRED)
file(CREATE_LINK ${BURNISH_FONT} ${BURNISH_RUNTIME_DIR}/font.ttf SYMBOLIC)

# The man page and the shells' completion, each from its template and the tables that --help uses.
add_executable(describe cli/completion.c cli/describe.c cli/manual.c)
target_link_libraries(describe PRIVATE app)

function(burnish_describe name destination)
  set(template ${CMAKE_CURRENT_SOURCE_DIR}/cli/${name}.in)
  set(output ${BURNISH_GENERATED_DIR}/${name})
  add_custom_command(OUTPUT ${output} COMMAND describe ${template} ${output} DEPENDS describe ${template}
                     VERBATIM)
  target_sources(descriptions PRIVATE ${output})
  install(FILES ${output} DESTINATION ${destination} ${ARGN})
endfunction()

# Debian's zsh looks in site-functions only under /usr/local.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
add_custom_target(descriptions ALL)
burnish_describe(burnish.1 ${CMAKE_INSTALL_MANDIR}/man1)
burnish_describe(burnish.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME burnish)
burnish_describe(burnish.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
burnish_describe(burnish.zsh "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}" RENAME _burnish)
