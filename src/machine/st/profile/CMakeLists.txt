burnish_module(profile
  SOURCES api_channel.c api_draw.c api_image.c api_machine.c api_rehearsal.c arena.c description.c
          fields.c hooks.c planar.c profile.c sandbox.c signature.c watchdog.c
  USES rehearsal PkgConfig::lua5.4)

# Built in, since the profiles that probe writes must need no other file.
file(READ routine.lua bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT ${BURNISH_GENERATED_DIR}/routine_lua.inc CONTENT ${bytes})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS routine.lua)
