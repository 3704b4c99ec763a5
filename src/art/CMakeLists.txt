burnish_module(art
  SOURCES art_cache.c bitmap.c bitmap_resample.c context.c coverage.c cut_masks.c decoding.c dither.c
          grade.c outline.c outline_paint.c outline_store.c painting.c shelf.c
  DESKTOP bitmap_png.c
  USES stream PkgConfig::libpng PkgConfig::stb PkgConfig::zlib PkgConfig::libxxhash Threads::Threads)
set_source_files_properties(coverage.c dither.c outline.c outline_paint.c
                            PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
