# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.16)
project(Examples C)

find_package(Burnish 1.1 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(SDL2 REQUIRED)

foreach(name balloon emulator opengl)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE Burnish::burnish SDL2::SDL2 m)
endforeach()
target_link_libraries(opengl PRIVATE OpenGL::GL)

add_executable(balloon_static EXCLUDE_FROM_ALL balloon.c)
target_link_libraries(balloon_static PRIVATE Burnish::burnish_static SDL2::SDL2 m)
