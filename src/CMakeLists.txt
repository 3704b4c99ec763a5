foreach(folder base stream art render)
  add_subdirectory(${folder})
endforeach()
