burnish_module(st
  SOURCES child.c drive.c gatecrash.c hatari.c launch.c media.c model.c search.c st.c state.c
          storage.c tos.c
  USES machine profile PkgConfig::libzstd)
add_subdirectory(rehearsal)
add_subdirectory(profile)

# The plug-in runs inside Hatari, which no sanitizer has instrumented, so it compiles its own copy
# of what it needs.
set(plugin_sources base/buffer.c base/error.c base/file.c base/key_map.c base/output.c base/phrase.c
                   stream/command.c stream/conditions.c stream/quad.c stream/readings.c)
list(TRANSFORM plugin_sources PREPEND ../../)
foreach(module profile rehearsal)
  get_target_property(sources ${module} SOURCES)
  list(TRANSFORM sources PREPEND ${module}/)
  list(APPEND plugin_sources ${sources})
endforeach()
foreach(name borders chance console cpu discovery executable files floppies heap input keyboard pages
             picture saved_state serve snapshot sound stack start tracer vbl window)
  list(APPEND plugin_sources plugin/${name}.c)
endforeach()
add_library(hatari_plugin MODULE ${plugin_sources} drive.c)
target_include_directories(hatari_plugin PRIVATE ../..)
target_link_libraries(hatari_plugin PRIVATE PkgConfig::lua5.4 PkgConfig::libxxhash PkgConfig::sdl2
                      m ${CMAKE_DL_LIBS})
# Or a missing function would show only when a hook first called it.
target_link_options(hatari_plugin PRIVATE LINKER:-z,defs)
set_target_properties(hatari_plugin PROPERTIES PREFIX "" OUTPUT_NAME hatari-plugin
                      LIBRARY_OUTPUT_DIRECTORY ${BURNISH_RUNTIME_DIR})
