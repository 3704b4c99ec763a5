# Gives the targets Burnish::burnish, which is shared, and Burnish::burnish_static.
include("${CMAKE_CURRENT_LIST_DIR}/BurnishTargets.cmake")
