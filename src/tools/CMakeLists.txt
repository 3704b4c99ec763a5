burnish_module(tools
  SOURCES check/check.c check/coverage.c check/smoothness.c check/stepping.c cores/cores.c
          explore/clips.c explore/coach.c explore/explore.c
          explore/explorer.c explore/hands.c explore/journal.c explore/lives.c explore/recordings.c
          explore/scout.c explore/waymarks.c inspect/frame.c inspect/inspect.c inspect/timing.c
          pilot/flight.c pilot/map.c pilot/models.c pilot/route_question.c
          probe/argument.c probe/census.c probe/choice.c probe/code_marks.c probe/draft.c
          probe/experiment.c probe/probe.c probe/routines.c probe/survey.c probe/trial.c record/record.c
          record/verify.c render/framing.c render/render.c render/video.c render/yuv.c
          saves/saves.c
  USES annotate game gatecrash_pilot packtool)
add_subdirectory(packtool)
add_subdirectory(pilot)
