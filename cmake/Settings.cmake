set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

option(BURNISH_TESTS "Build the tests and the benchmarks" ON)
option(BURNISH_WERROR "Treat warnings as errors" OFF)
set(BURNISH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize (address,undefined or thread)")

# What the program needs at run time lies in this folder, beside it.
set(BURNISH_RUNTIME_DIR ${PROJECT_BINARY_DIR}/runtime)
file(MAKE_DIRECTORY ${BURNISH_RUNTIME_DIR})

set(BURNISH_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
include_directories(${BURNISH_GENERATED_DIR})

# Once installed, it finds them by these paths from its own folder, so that the prefix may move.
set(BURNISH_PLUGIN_DIR ${CMAKE_INSTALL_LIBDIR}/burnish)
set(BURNISH_DATA_DIR ${CMAKE_INSTALL_DATADIR}/burnish)
file(RELATIVE_PATH to_plugin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/burnish)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/burnish)
file(CONFIGURE OUTPUT ${BURNISH_GENERATED_DIR}/installed_folders.h CONTENT [[
#define INSTALLED_PLUGIN_FOLDER "@to_plugin@"
#define INSTALLED_DATA_FOLDER "@to_data@"
]])

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wformat=2 -Wno-missing-field-initializers -ffp-contract=off -ftree-vectorize)
if(NOT BURNISH_SANITIZE)
  # Nothing that is installed names the folders that it was built in.
  add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=.)
endif()
if(BURNISH_WERROR)
  add_compile_options(-Werror)
endif()

# A target of its own, because the plug-in that is loaded into Hatari must stay without it.
add_library(sanitizers INTERFACE)
if(BURNISH_SANITIZE)
  target_compile_options(sanitizers INTERFACE -fsanitize=${BURNISH_SANITIZE}
                         -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(sanitizers INTERFACE -fsanitize=${BURNISH_SANITIZE})
endif()

# burnish_module(NAME SOURCES ... [DESKTOP ...] USES ...): one folder of src/, as a static library.
# The web player is built without the DESKTOP sources.
function(burnish_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DESKTOP;USES" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES} ${ARG_DESKTOP})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC sanitizers ${ARG_USES})
endfunction()

# burnish_widths(STEM): sets STEM_widths to STEM_16.c and its likes for wider vectors (base/wide.h).
function(burnish_widths stem)
  set(sources ${stem}_16.c)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND sources ${stem}_32.c ${stem}_64.c)
    set_source_files_properties(${stem}_32.c PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(${stem}_64.c PROPERTIES COMPILE_OPTIONS -mavx512bw)
  endif()
  set(${stem}_widths ${sources} PARENT_SCOPE)
endfunction()
