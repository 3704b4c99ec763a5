foreach(name gatecrash_camera_test gatecrash_parts_test gatecrash_play_test)
  burnish_test(${name} USES gatecrash_bot)
endforeach()
