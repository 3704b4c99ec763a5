# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.16)
project(Balloon C)

find_package(Burnish 1.0 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(balloon balloon.c)
target_link_libraries(balloon PRIVATE Burnish::burnish SDL2::SDL2 m)

add_executable(balloon_static EXCLUDE_FROM_ALL balloon.c)
target_link_libraries(balloon_static PRIVATE Burnish::burnish_static SDL2::SDL2 m)
