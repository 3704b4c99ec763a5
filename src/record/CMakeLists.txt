burnish_module(record SOURCES chunk.c summary.c reel_reader.c reel_writer.c recorder.c replay.c quad_words.c
          unpack.c
  USES stream PkgConfig::libzstd PkgConfig::jansson)
