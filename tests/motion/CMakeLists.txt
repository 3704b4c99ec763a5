foreach(name test_timeline test_evenness test_own_rate test_tween test_meter)
  burnish_test(${name} USES test_support motion)
endforeach()
