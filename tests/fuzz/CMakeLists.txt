# With clang and -DBURNISH_SANITIZE=address,undefined,fuzzer-no-link these are libFuzzer programs.
# Otherwise they are only compiled, so that the linter sees them.
foreach(name inputs manifest paint recording)
  if(BURNISH_SANITIZE MATCHES fuzzer)
    add_executable(fuzz_${name} fuzz_${name}.c)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR} ${name})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 600)
  else()
    add_library(fuzz_${name} OBJECT fuzz_${name}.c)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE motion packtool render)
endforeach()

add_executable(write_reel_seed write_reel_seed.c)
target_link_libraries(write_reel_seed PRIVATE record test_support)
add_custom_target(fuzzers DEPENDS fuzz_inputs fuzz_manifest fuzz_paint fuzz_recording write_reel_seed)
