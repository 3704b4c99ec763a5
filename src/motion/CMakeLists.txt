burnish_module(motion
  SOURCES cadence.c meter.c predictor.c snap_log.c timeline.c track.c tween.c
  USES stream)
