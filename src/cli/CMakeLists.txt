burnish_module(cli
  SOURCES console.c help.c option_table.c options.c pack_check.c pack_verbs.c settings.c
          settings_defaults.c settings_file.c settings_verb.c verb_table.c verbs.c
  USES tools window PkgConfig::inih PkgConfig::popt)

add_executable(burnish main.c)
target_link_libraries(burnish PRIVATE cli)
set_target_properties(burnish PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The man page and the shells' completion, each from its template and the tables that --help uses.
add_executable(describe completion.c describe.c manual.c)
target_link_libraries(describe PRIVATE cli)

function(burnish_describe name destination)
  set(template ${PROJECT_SOURCE_DIR}/packaging/${name}.in)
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
