# Run by CPack on the files that are about to be packed, to make them as Debian wants them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(READ_SYMLINK ${share}/burnish/font.ttf font)
file(RELATIVE_PATH font /usr/share/burnish ${font})
file(CREATE_LINK ${font} ${share}/burnish/font.ttf SYMBOLIC)

# The library lies in its architecture's folder, whatever prefix the build was configured for.
set(lib ${CPACK_TEMPORARY_DIRECTORY}/usr/lib)
set(own_lib ${lib}/${CPACK_BURNISH_ARCHITECTURE})
if(NOT EXISTS ${own_lib})
  file(MAKE_DIRECTORY ${own_lib})
  file(CHMOD ${own_lib} PERMISSIONS ${CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
  file(GLOB libraries ${lib}/libburnish.*)
  file(GLOB targets ${lib}/cmake/Burnish/BurnishTargets-*.cmake)
  execute_process(COMMAND mv ${libraries} ${lib}/pkgconfig ${own_lib} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND sed -i "s|/lib/libburnish|/lib/${CPACK_BURNISH_ARCHITECTURE}/libburnish|g; s|}/../include|}/../../include|"
                          ${targets} ${own_lib}/pkgconfig/burnish.pc COMMAND_ERROR_IS_FATAL ANY)
endif()

configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/burnish
               COPYONLY NO_SOURCE_PERMISSIONS)
file(CHMOD ${share}/lintian ${share}/lintian/overrides PERMISSIONS ${CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})

file(GLOB_RECURSE archive ${CPACK_TEMPORARY_DIRECTORY}/libburnish.a)
execute_process(COMMAND strip --strip-debug ${archive} COMMAND_ERROR_IS_FATAL ANY)

file(COPY ${CMAKE_CURRENT_LIST_DIR}/changelog DESTINATION ${share}/doc/burnish
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages ${share}/man/man*/*)
execute_process(COMMAND gzip -9n ${share}/doc/burnish/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
