# Run by CPack on the files that are about to be packed, to make them as Debian wants them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(READ_SYMLINK ${share}/burnish/font.ttf font)
file(RELATIVE_PATH font /usr/share/burnish ${font})
file(CREATE_LINK ${font} ${share}/burnish/font.ttf SYMBOLIC)

file(GLOB_RECURSE archive ${CPACK_TEMPORARY_DIRECTORY}/libburnish.a)
execute_process(COMMAND strip --strip-debug ${archive} COMMAND_ERROR_IS_FATAL ANY)

file(COPY ${CMAKE_CURRENT_LIST_DIR}/changelog DESTINATION ${share}/doc/burnish
     FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages ${share}/man/man*/*)
execute_process(COMMAND gzip -9n ${share}/doc/burnish/changelog ${pages} COMMAND_ERROR_IS_FATAL ANY)
