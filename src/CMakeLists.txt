foreach(folder base stream art render capture rehearsal profile host session store motion record pack packtool
               pilot explore probe live api app)
  add_subdirectory(${folder})
endforeach()
