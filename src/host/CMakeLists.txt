burnish_module(host
  SOURCES drive.c game_file.c game_part.c input_script.c saves.c hatari/child.c
          hatari/hatari_host.c hatari/launch.c hatari/media.c hatari/storage.c
          gameboy/battery.c gameboy/beam.c gameboy/cartridge.c gameboy/crowd.c gameboy/describe.c
          gameboy/figures.c gameboy/foreign_save.c gameboy/gameboy_host.c gameboy/kinship.c gameboy/machine.c
          gameboy/machine_state.c gameboy/pursuit.c gameboy/raster.c gameboy/resampler.c
          gameboy/mgba.c gameboy/strips.c gameboy/tiles.c
  USES stream ${CMAKE_DL_LIBS} PkgConfig::jansson PkgConfig::libmd PkgConfig::libzip)
# Named with its version, since the host knows the layout of its structures.
file(REAL_PATH ${MGBA_LIBRARY} mgba_file)
string(REGEX MATCH "libmgba[.]so[.][0-9]+[.][0-9]+" mgba_name ${mgba_file})
if(NOT mgba_name STREQUAL "libmgba.so.0.10")
  message(FATAL_ERROR "Burnish needs libmgba 0.10, whose insides it knows; found ${mgba_file}")
endif()
set_source_files_properties(gameboy/mgba.c PROPERTIES
                            COMPILE_DEFINITIONS MGBA_LIBRARY_NAME="${mgba_name}")

# The plug-in runs inside Hatari, which no sanitizer has instrumented, so it compiles its own copy
# of what it needs.
set(plugin_sources drive.c ../base/buffer.c ../base/error.c ../base/file.c ../base/key_map.c
                   ../base/output.c
                   ../stream/command.c ../stream/conditions.c
                   ../stream/quad.c ../stream/readings.c)
foreach(file cpu.c files.c floppies.c internals.c keyboard.c overrides.c report.c saved_state.c
             serve.c tracer.c)
  list(APPEND plugin_sources hatari/plugin/${file})
endforeach()
foreach(module profile rehearsal)
  get_target_property(sources ${module} SOURCES)
  list(TRANSFORM sources PREPEND ../${module}/)
  list(APPEND plugin_sources ${sources})
endforeach()
add_library(hatari_plugin MODULE ${plugin_sources})
target_include_directories(hatari_plugin PRIVATE ..)
target_link_libraries(hatari_plugin PRIVATE PkgConfig::lua5.4 PkgConfig::libxxhash PkgConfig::sdl2
                      m ${CMAKE_DL_LIBS})
# Or a missing function would show only when a hook first called it.
target_link_options(hatari_plugin PRIVATE LINKER:-z,defs)
set_target_properties(hatari_plugin PROPERTIES PREFIX "" OUTPUT_NAME hatari-plugin
                      LIBRARY_OUTPUT_DIRECTORY ${BURNISH_RUNTIME_DIR})
