cmake_minimum_required(VERSION 3.20)

# The public header has the one copy of the version.
file(STRINGS include/burnish/burnish.h version REGEX "^#define BURNISH_VERSION_[A-Z]+ [0-9]+$")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/burnish/burnish.h)
project(Burnish VERSION ${version} LANGUAGES C
        DESCRIPTION "Shows retro games in HD, with smooth motion")

include(GNUInstallDirs)
include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(src)
add_subdirectory(games/gatecrash)
add_subdirectory(games/gatecrash/pilot)
add_subdirectory(profiles)
# A sanitized build is for the tests alone.
if(NOT BURNISH_SANITIZE)
  add_subdirectory(packaging)
endif()

if(BURNISH_TESTS)
  add_subdirectory(bench)
  enable_testing()
  add_subdirectory(tests)
endif()
