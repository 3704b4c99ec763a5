burnish_module(record
  SOURCES chunk.c quad_words.c reel_reader.c reel_writer.c replay.c summary.c
  DESKTOP recorder.c unpack.c
  USES stream PkgConfig::libzstd PkgConfig::jansson)
