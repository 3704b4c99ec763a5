burnish_module(motion
  SOURCES cadence.c course.c fringe.c meter.c pace.c predictor.c snap_log.c timeline.c
          track.c tracks.c tween.c
  USES stream)
