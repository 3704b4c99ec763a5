# The page's C code, for Emscripten. `./run web` builds it.
cmake_minimum_required(VERSION 3.20)
project(BurnishWeb LANGUAGES C)

set(BURNISH_NATIVE_BUILD "" CACHE PATH "A build for this computer, which has painted Gatecrash")
get_filename_component(root .. ABSOLUTE)
include(GNUInstallDirs)
include(${root}/cmake/Settings.cmake)
include(${root}/games/gatecrash/sources.cmake)

# Only these of the system's headers may be seen, since the rest are for another C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header jansson.h jansson_config.h xxhash.h stb_image.h stb_image_resize.h stb_rect_pack.h)
  find_file(path_of_${header} ${header} PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${path_of_${header}} ${borrowed}/${header} SYMBOLIC)
endforeach()

add_executable(core
  core/canvas.c core/decoders.c core/gatecrash_show.c core/json.c core/libraries.c core/player.c
  core/recording_show.c
  ${GATECRASH_LOGIC_SOURCES} ${GATECRASH_PORT_SOURCES}
  ${BURNISH_NATIVE_BUILD}/games/gatecrash/assets.c)

# The folders list their own sources. Those that need a library of the desktop's are left out.
function(burnish_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DESKTOP;USES" ${ARGN})
  target_sources(core PRIVATE ${ARG_SOURCES})
endfunction()
foreach(folder base stream motion art render record pack presenter api)
  add_subdirectory(${root}/src/${folder} ${folder})
endforeach()

target_include_directories(core PRIVATE . ${root}/src ${root}/include ${root}/games/gatecrash)
target_include_directories(core SYSTEM PRIVATE ${borrowed})
target_compile_options(core PRIVATE -msimd128)
# A newer musl has only POSIX's basename, which is in this header and takes no constant.
target_compile_options(core PRIVATE -include libgen.h -Wno-incompatible-pointer-types-discards-qualifiers)
set_target_properties(core PROPERTIES SUFFIX .mjs POSITION_INDEPENDENT_CODE OFF)
set_property(TARGET core PROPERTY LINK_DEPENDS ${PROJECT_SOURCE_DIR}/core/page.js)
target_link_options(core PRIVATE
  -O2 -msimd128 --no-entry --js-library=${PROJECT_SOURCE_DIR}/core/page.js
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  -sINITIAL_MEMORY=64MB -sTOTAL_STACK=5MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS)
