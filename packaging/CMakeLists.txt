include(Library.cmake)

install(TARGETS burnish)
install(TARGETS hatari_plugin libretro_host DESTINATION ${BURNISH_PLUGIN_DIR})
# The font is a link to the system's.
install(FILES ${BURNISH_RUNTIME_DIR}/gatecrash.prg ${BURNISH_RUNTIME_DIR}/gatecrash.png
              ${BURNISH_RUNTIME_DIR}/gatecrash.zip
              ${BURNISH_RUNTIME_DIR}/font.ttf DESTINATION ${BURNISH_DATA_DIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/profiles DESTINATION ${BURNISH_DATA_DIR}
        FILES_MATCHING PATTERN *.lua)
install(FILES ${BURNISH_RUNTIME_DIR}/profiles/lib/gatecrash_fingerprint.lua
              ${BURNISH_RUNTIME_DIR}/profiles/lib/gatecrash_symbols.lua
        DESTINATION ${BURNISH_DATA_DIR}/profiles/lib)

install(FILES burnish.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES burnish.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES burnish.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/burnish)
install(FILES copyright ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})
foreach(file CMakeLists.txt balloon.c emulator.c opengl.c examples.png)
  install(FILES ${PROJECT_SOURCE_DIR}/examples/${file} DESTINATION ${manual}/examples)
endforeach()

# All that an installation takes.
add_custom_target(installed)
add_dependencies(installed burnish descriptions profiles burnish_shared burnish_static)

include(Debian.cmake)
