foreach(folder base stream art render capture profile host session motion record pack packtool live api app)
  add_subdirectory(${folder})
endforeach()
