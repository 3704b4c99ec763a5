set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(compile sdcc -msm83 --std-c11 --Werror -c)

add_custom_command(OUTPUT start.rel COMMAND sdasgb -o start.rel ${here}/start.s DEPENDS start.s)
add_custom_command(OUTPUT kit.rel COMMAND ${compile} ${here}/kit.c DEPENDS kit.c kit.h)

# rom(FILE SOURCE [DEFINE NAME] [HEADER MAKEBIN_OPTION...])
function(rom file source)
  cmake_parse_arguments(ARG "" "DEFINE" "HEADER" ${ARGN})
  string(REPLACE . _ name ${file})
  list(TRANSFORM ARG_DEFINE PREPEND -D)
  add_custom_command(OUTPUT ${file}
    COMMAND ${compile} ${ARG_DEFINE} ${here}/${source} -o ${name}.rel
    COMMAND sdldgb -n -i -b _CODE=0x150 -b _DATA=0xc100 ${name}.ihx start.rel kit.rel ${name}.rel
    COMMAND makebin -Z ${ARG_HEADER} ${name}.ihx ${file}
    DEPENDS ${source} kit.h start.rel kit.rel
    COMMENT "Building ${file}")
  set(roms ${roms} ${file} PARENT_SCOPE)
endfunction()

rom(split.gb split.c)
rom(shuffle.gb shuffle.c)
rom(shuffle_tall.gb shuffle.c DEFINE TALL)
rom(counter.gb counter.c)
rom(still.gb still.c)
rom(stop.gb stop.c)
rom(behind.gb behind.c)
rom(rewrite.gb rewrite.c)
rom(fade.gb fade.c)
rom(fade.gbc fade.c DEFINE COLOUR HEADER -yC)
rom(tricks.gb tricks.c)
rom(sky.gbc tricks.c DEFINE SKY HEADER -yC)
rom(battery.gb battery.c HEADER -yt 3 -ya 1)
rom(clock.gb clock.c HEADER -yt 0x10 -ya 1)
add_custom_target(gameboy_roms ALL DEPENDS ${roms})
