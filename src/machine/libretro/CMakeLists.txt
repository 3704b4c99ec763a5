burnish_module(libretro
  SOURCES core_folders.c core_info.c core_machine.c cores.c foreign_save.c libretro.c line.c loading.c
          storage.c systems.c worker.c
  USES machine)
set_source_files_properties(core_folders.c PROPERTIES
                            COMPILE_DEFINITIONS ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

# The host runs cores, which no sanitizer has instrumented, so it compiles its own copy of what it
# needs.
set(host_sources base/buffer.c base/error.c base/phrase.c base/report.c)
list(TRANSFORM host_sources PREPEND ../../)
foreach(name clock confine copy core disks environment input main memory options picture sound)
  list(APPEND host_sources host/${name}.c)
endforeach()
add_executable(libretro_host ${host_sources} line.c)
target_include_directories(libretro_host PRIVATE ../..)
target_link_libraries(libretro_host PRIVATE libretro_header PkgConfig::jansson PkgConfig::libseccomp
                      PkgConfig::libxxhash PkgConfig::speexdsp m ${CMAKE_DL_LIBS})
# Cores are to call its clocks, and not the system's.
set_target_properties(libretro_host PROPERTIES ENABLE_EXPORTS ON OUTPUT_NAME burnish-core
                      RUNTIME_OUTPUT_DIRECTORY ${BURNISH_RUNTIME_DIR})
add_dependencies(libretro libretro_host)
