# Links, so that an edit to a shipped profile needs no build.
file(MAKE_DIRECTORY ${BURNISH_RUNTIME_DIR}/profiles/lib)
file(GLOB_RECURSE profiles RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.lua)
foreach(profile ${profiles})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${profile} ${BURNISH_RUNTIME_DIR}/profiles/${profile}
       SYMBOLIC)
endforeach()

# Gatecrash's fingerprint depends on the compiler that built it.
set(fingerprint ${BURNISH_RUNTIME_DIR}/profiles/lib/gatecrash_fingerprint.lua)
add_custom_command(OUTPUT ${fingerprint}
  COMMAND ${CMAKE_COMMAND} -DGAME=${BURNISH_RUNTIME_DIR}/gatecrash.prg -DMODULE=${fingerprint}
          -P ${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake
  DEPENDS gatecrash ${BURNISH_RUNTIME_DIR}/gatecrash.prg)
add_custom_target(profiles ALL DEPENDS ${fingerprint})
