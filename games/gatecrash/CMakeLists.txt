set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(out ${CMAKE_CURRENT_BINARY_DIR})

# The art is painted at build time.
add_executable(gatecrash_painter
  art/canvas.c art/carrier.c art/catalogue.c art/cells.c art/citadel.c art/coral.c art/crystals.c
  art/depths.c art/encode.c art/enemies.c art/fire.c art/fittings.c art/foundry.c art/guardian.c
  art/hud.c art/keeper.c art/lettering.c art/machinery.c art/nebula.c art/noise.c art/painter.c
  art/plan.c art/player.c art/reef.c art/sample_maze.c art/sea_life.c art/shapes.c art/shop.c
  art/walls.c)
target_include_directories(gatecrash_painter PRIVATE .)
target_link_libraries(gatecrash_painter PRIVATE sanitizers m)
add_custom_command(OUTPUT ${out}/assets.c
  COMMAND gatecrash_painter ${here}/levels ${out}
  DEPENDS gatecrash_painter levels/foundry.map levels/reef.map
  COMMENT "Painting Gatecrash's art")

include(sources.cmake)
set(logic_sources ${GATECRASH_LOGIC_SOURCES} ${out}/assets.c)

# The game without a machine, for this computer.
add_library(gatecrash_logic STATIC ${logic_sources})
target_include_directories(gatecrash_logic PUBLIC .)
target_link_libraries(gatecrash_logic PUBLIC sanitizers)

# The same, drawn through the public API. Its user links that, in whichever form.
add_library(gatecrash_port STATIC ${GATECRASH_PORT_SOURCES})
target_include_directories(gatecrash_port PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gatecrash_port PUBLIC gatecrash_logic m)

# A player for the tests and for demo.inputs.
add_library(gatecrash_bot STATIC demo/bot.c demo/route.c)
target_link_libraries(gatecrash_bot PUBLIC gatecrash_logic m)
add_executable(gatecrash_plan_demo demo/plan_demo.c)
target_link_libraries(gatecrash_plan_demo PRIVATE gatecrash_bot)

# The same logic for the Atari ST.
set(st_sources
  st/start.S st/runtime.S st/scenery.S st/sprites.S st/zoom.S
  st/draw.c st/input.c st/main.c st/sound.c st/starfield.c st/video.c)

find_program(M68K_GCC m68k-linux-gnu-gcc REQUIRED)
set(m68k_flags -m68000 -mstrict-align -std=c11 -O2 -ffreestanding -fno-pic -fomit-frame-pointer
  -fno-asynchronous-unwind-tables --param=min-pagesize=0 -Wa,--register-prefix-optional -I${here}
  -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
# GCC merges byte stores into a long at an odd address, even with -mstrict-align.
list(APPEND m68k_flags -fno-store-merging)
if(BURNISH_WERROR)
  list(APPEND m68k_flags -Werror)
endif()

file(MAKE_DIRECTORY ${out}/m68k ${BURNISH_RUNTIME_DIR}/profiles/lib)
foreach(source ${st_sources} ${logic_sources})
  get_filename_component(name ${source} NAME)
  get_filename_component(path ${source} ABSOLUTE)
  set(object ${out}/m68k/${name}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${M68K_GCC} ${m68k_flags} -MD -MF ${object}.d -c ${path} -o ${object}
    DEPENDS ${path}
    DEPFILE ${object}.d
    COMMENT "Building ${name} for the 68000")
  list(APPEND m68k_objects ${object})
endforeach()

add_executable(gatecrash_make_prg tools/make_prg.c)
target_link_libraries(gatecrash_make_prg PRIVATE sanitizers)

configure_file(picture.png ${BURNISH_RUNTIME_DIR}/gatecrash.png COPYONLY)
configure_file(gatecrash.zip ${BURNISH_RUNTIME_DIR}/gatecrash.zip COPYONLY)
set(program ${BURNISH_RUNTIME_DIR}/gatecrash.prg)
set(symbols ${BURNISH_RUNTIME_DIR}/profiles/lib/gatecrash_symbols.lua)
add_custom_command(OUTPUT ${program} ${symbols} ${out}/gatecrash.elf
  COMMAND ${M68K_GCC} -m68000 -nostdlib -static -T ${here}/st/gatecrash.ld
          -Wl,--emit-relocs,--build-id=none,--no-warn-rwx-segments
          ${m68k_objects} -o ${out}/gatecrash.elf
  COMMAND gatecrash_make_prg ${out}/gatecrash.elf ${program} ${symbols}
  DEPENDS ${m68k_objects} st/gatecrash.ld gatecrash_make_prg
  COMMENT "Linking gatecrash.prg")
add_custom_target(gatecrash ALL DEPENDS ${program} ${symbols})
# Both use assets.c, which must not be painted twice at once.
add_dependencies(gatecrash gatecrash_logic)
