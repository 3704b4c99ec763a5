burnish_module(gameboy
  SOURCES battery.c beam.c cartridge.c describe.c emulator.c emulator_state.c figures.c
          foreign_save.c gameboy.c grouping.c matching.c mgba.c raster.c resampler.c strips.c
          tiles.c tracker.c
  USES machine ${CMAKE_DL_LIBS})
# Named with its version, since we know the layout of its structures.
file(REAL_PATH ${MGBA_LIBRARY} mgba_file)
string(REGEX MATCH "libmgba[.]so[.][0-9]+[.][0-9]+" mgba_name ${mgba_file})
if(NOT mgba_name STREQUAL "libmgba.so.0.10")
  message(FATAL_ERROR "Burnish needs libmgba 0.10, whose insides it knows; found ${mgba_file}")
endif()
set_source_files_properties(mgba.c PROPERTIES
                            COMPILE_DEFINITIONS MGBA_LIBRARY_NAME="${mgba_name}")
