burnish_module(machine
  SOURCES game_file.c game_part.c input_script.c kinds.c playlist.c save_files.c saves.c
  USES stream PkgConfig::libmd PkgConfig::libzip)
foreach(kind st gameboy libretro)
  add_subdirectory(${kind})
  target_link_libraries(machine PUBLIC ${kind})
endforeach()
