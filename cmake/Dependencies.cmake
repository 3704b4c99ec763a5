find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Each becomes the target PkgConfig::<name>. All that are missing are named at once.
set(packages egl glesv2 glib-2.0 inih jansson libmd libpng libseccomp libxxhash libzip libzstd
             pangocairo pixman-1 popt sdl2 SDL2_ttf speexdsp stb zlib)
if(BURNISH_TESTS)
  list(APPEND packages cmocka)
endif()
foreach(package ${packages})
  pkg_check_modules(${package} IMPORTED_TARGET ${package})
endforeach()
# Distributions differ in what they call it.
pkg_search_module(lua5.4 IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
foreach(package ${packages} lua5.4)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()

include(CheckLibraryExists)
check_library_exists(xxhash XXH3_64bits_dispatch "${libxxhash_LIBDIR}" HAS_XXH3_DISPATCH)
if(HAS_XXH3_DISPATCH)
  add_compile_definitions(HAS_XXH3_DISPATCH)
endif()

# It comes with no file for pkg-config.
find_library(MGBA_LIBRARY mgba)
if(NOT MGBA_LIBRARY)
  list(APPEND missing "libmgba 0.10")
endif()

find_path(LIBRETRO_HEADERS libretro.h PATH_SUFFIXES libretro-common libretro)
if(LIBRETRO_HEADERS)
  add_library(libretro_header INTERFACE)
  target_include_directories(libretro_header SYSTEM INTERFACE ${LIBRETRO_HEADERS})
else()
  list(APPEND missing libretro.h)
endif()

if(missing)
  list(JOIN missing ", " missing)
  message(FATAL_ERROR "Burnish needs these libraries, with their headers: ${missing}")
endif()
