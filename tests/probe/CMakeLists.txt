burnish_test(test_scratch_cpu USES test_support machine rehearsal)
add_dependencies(test_scratch_cpu hatari_plugin)
target_compile_definitions(test_scratch_cpu PRIVATE RUNTIME="${BURNISH_RUNTIME_DIR}")

add_executable(compare_objects compare_objects.c)
target_link_libraries(compare_objects PRIVATE record)

set(folder ${PROJECT_SOURCE_DIR}/tests/machine/programs)
add_custom_command(OUTPUT one_screen.prg
  COMMAND ${M68K_AS} -m68000 -I ${folder} -o one_screen.o ${CMAKE_CURRENT_SOURCE_DIR}/one_screen.s
  COMMAND ${M68K_OBJCOPY} -O binary one_screen.o one_screen.prg
  DEPENDS one_screen.s ${folder}/program.inc)
add_custom_target(probe_programs ALL DEPENDS one_screen.prg)

add_test(NAME probe_commands COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh ${PROJECT_BINARY_DIR})
set_tests_properties(probe_commands PROPERTIES TIMEOUT 600)
