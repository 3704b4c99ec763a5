# Each stated limit, from just below and just above. docs/limits.md has the results.
add_executable(api_limits api_limits.c)
target_link_libraries(api_limits PRIVATE api test_support)
add_executable(pad_recording pad_recording.c)
target_link_libraries(pad_recording PRIVATE record)
add_library(patient_clock MODULE patient_clock.c)
set_target_properties(patient_clock PROPERTIES PREFIX "")

# trial(NAME SCRIPT [ARGUMENT...])
function(trial name script)
  add_test(NAME limits_${name}
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR} ${ARGN})
  set_tests_properties(limits_${name} PROPERTIES TIMEOUT 1800)
endfunction()

foreach(name api options pack_parts profile quads reload)
  trial(${name} ${name})
endforeach()

if(NOT BURNISH_SANITIZE)
  trial(api_heavy api heavy)
  trial(quads_heavy quads 25)
  foreach(name files pack_bytes pack_images window)
    trial(${name} ${name})
  endforeach()
  set_tests_properties(limits_api_heavy limits_quads_heavy limits_files limits_pack_bytes
                       limits_pack_images limits_window PROPERTIES LABELS heavy)
endif()
