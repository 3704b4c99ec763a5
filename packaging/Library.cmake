# libburnish, shared and static, with its files for pkg-config and CMake.

# Both are made of one object: the API and what it uses, with every other symbol made local, so that
# none can clash with a user's.
set(parts capture finder presenter motion pack record render art stream base)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(object ${CMAKE_CURRENT_BINARY_DIR}/burnish.o)
add_custom_command(OUTPUT ${object}
  COMMAND ${CMAKE_LINKER} -r -o ${object}.whole --whole-archive $<TARGET_FILE:api>
          --no-whole-archive --start-group ${archives} --end-group
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=burnish_* ${object}.whole ${object}
  DEPENDS api ${parts}
  COMMENT "Linking libburnish into one object" VERBATIM)
add_custom_target(burnish_object DEPENDS ${object})

# By name alone, so that what is installed holds no path of this machine.
set(needed m pthread)
set(needed_folders)
foreach(package glesv2 jansson libpng libxxhash libzip libzstd pixman-1 stb zlib)
  list(APPEND needed ${${package}_LIBRARIES})
  list(APPEND needed_folders ${${package}_LIBRARY_DIRS})
endforeach()
list(REMOVE_DUPLICATES needed)
list(TRANSFORM needed PREPEND -l)

add_library(burnish_shared SHARED ${object})
target_link_directories(burnish_shared PRIVATE ${needed_folders})
target_link_libraries(burnish_shared PRIVATE ${needed})
target_link_options(burnish_shared PRIVATE LINKER:-z,defs LINKER:--as-needed)
set_target_properties(burnish_shared PROPERTIES EXPORT_NAME burnish VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(burnish_static STATIC ${object})
target_link_libraries(burnish_static INTERFACE ${needed})
foreach(library burnish_shared burnish_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME burnish LINKER_LANGUAGE C)
  add_dependencies(${library} burnish_object)
endforeach()

install(TARGETS burnish_shared burnish_static EXPORT Burnish
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/burnish TYPE INCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(BurnishConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Burnish NAMESPACE Burnish:: FILE BurnishTargets.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Burnish)
install(FILES BurnishConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/BurnishConfigVersion.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Burnish)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN needed " " needed)
configure_file(burnish.pc.in burnish.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/burnish.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
