find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Each becomes the target PkgConfig::<name>.
foreach(package egl glesv2 inih jansson libmd libpng libxxhash libzip libzstd lua5.4 pixman-1 popt sdl2
                SDL2_ttf stb zlib)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
if(BURNISH_TESTS)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()

# It comes with no file for pkg-config.
find_library(MGBA_LIBRARY mgba REQUIRED)
