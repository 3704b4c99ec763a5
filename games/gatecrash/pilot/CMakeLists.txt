# The pilot's model and mission. It shares no code with the game.
add_library(gatecrash_pilot STATIC flight.c mission.c model.c paths.c sight.c)
target_include_directories(gatecrash_pilot PUBLIC ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(gatecrash_pilot PUBLIC pilot m)
