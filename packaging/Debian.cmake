# The target `package`, which leaves a .deb in the build folder.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME burnish)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The Burnish authors <burnish@example.invalid>" CACHE STRING
    "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "retro games in HD, with smooth motion")
set(CPACK_PACKAGE_DESCRIPTION [[
Burnish runs an unmodified game for the Atari ST, the Game Boy or any libretro
core, captures what it draws as a stream of sprites, and draws that again:
upscaled, and at the display's rate. It comes with a shooter of its own.

The package also has libburnish and its headers, for ports and emulators.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianPolicy.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianScripts.cmake)
set(CPACK_BURNISH_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION otherosfs)
set(CPACK_DEBIAN_COMPRESSION_TYPE gzip) # until it is packed again
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(CONFIGURE OUTPUT shlibs CONTENT
     "libburnish @PROJECT_VERSION_MAJOR@ burnish (>= @PROJECT_VERSION@)\n")
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs
    ${CMAKE_CURRENT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# What dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "hatari (>= 2.4), libmgba0.10, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ffmpeg, fonts-inter, libretro-core-info, libretro-nestopia, libretro-mgba, \
libretro-bsnes-mercury-performance")
# Debian's cores depend on one, and would otherwise bring RetroArch with them.
set(CPACK_DEBIAN_PACKAGE_PROVIDES "libretro-frontend")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkgconf")

# Under other names than CPack's own, whose `package` would first build every test.
set(CPACK_OUTPUT_CONFIG_FILE ${CMAKE_CURRENT_BINARY_DIR}/Package.cmake)
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE ${CMAKE_CURRENT_BINARY_DIR}/SourcePackage.cmake)
include(CPack)
add_custom_target(package COMMAND ${CMAKE_CPACK_COMMAND} --config ${CPACK_OUTPUT_CONFIG_FILE}
                  USES_TERMINAL VERBATIM)
add_dependencies(package installed)
