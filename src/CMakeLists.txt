foreach(folder base stream motion art pack render record finder capture presenter annotate machine game tools
               collection ui window cli api)
  add_subdirectory(${folder})
endforeach()
target_include_directories(api PUBLIC ${PROJECT_SOURCE_DIR}/include)
