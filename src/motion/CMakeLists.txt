burnish_module(motion SOURCES cadence.c meter.c predictor.c timeline.c track.c tween.c USES stream)
