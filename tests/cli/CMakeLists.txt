foreach(name bad_input completion gatecrash hataris interruptions kinds_of_game links other_games
             packs_in_play pictures pilot real_games recordings render replacing rewind settings sharing
             st_games st_starts states window)
  add_test(NAME cli_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(cli_${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME cli_real_games_under_tos
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/real_games.sh ${PROJECT_BINARY_DIR} tos)
set_tests_properties(cli_real_games_under_tos PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
# It runs 30,000 VBLs, which would take minutes under the sanitizers.
set_tests_properties(cli_gatecrash PROPERTIES LABELS figures)
# The longest go first, or one would run alone at the end.
set_tests_properties(cli_gatecrash cli_packs_in_play cli_recordings PROPERTIES COST 100)
