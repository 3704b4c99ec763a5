find_program(M68K_AS m68k-linux-gnu-as REQUIRED)
find_program(M68K_OBJCOPY m68k-linux-gnu-objcopy REQUIRED)
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/programs)
foreach(name bands border counter crash echo files floppy hang high_ram loader modes reader room score
             sixty ste sticks tricks)
  add_custom_command(OUTPUT ${name}.prg
    COMMAND ${M68K_AS} -m68000 -I ${folder} -o ${name}.o ${folder}/${name}.s
    COMMAND ${M68K_OBJCOPY} -O binary ${name}.o ${name}.prg
    DEPENDS ${folder}/${name}.s ${folder}/program.inc)
  list(APPEND programs ${name}.prg)
endforeach()
add_custom_target(test_programs ALL DEPENDS ${programs})

burnish_test(test_input_script USES test_support machine)
burnish_test(test_saves USES test_support machine)
target_compile_definitions(test_saves PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
function(other_hatari name version fault)
  add_executable(${name} other_hatari.c)
  target_compile_definitions(${name} PRIVATE VERSION="${version}" FAULT=${fault})
endfunction()
other_hatari(old_hatari 2.3.1 pause)
other_hatari(hanging_hatari 2.4.1 pause)
other_hatari(crashing_hatari 2.4.1 abort)
burnish_test(test_hatari USES test_support machine)
add_dependencies(test_hatari test_programs hatari_plugin profiles)
target_compile_definitions(test_hatari PRIVATE RUNTIME="${BURNISH_RUNTIME_DIR}"
                           PROGRAMS="${CMAKE_CURRENT_BINARY_DIR}")
