burnish_widths(scoring)
burnish_module(finder
  SOURCES analysis.c births.c cells.c compose.c depth.c discover.c drawing.c figure.c finder.c fit.c follow.c gallery.c ghosts.c ground.c
          layers.c outline.c overlays.c owners.c patches.c picture.c plane.c raster.c scenery.c search.c segment.c split.c sprites.c steady.c tones.c window.c
          ${scoring_widths}
  USES stream)
# Its loops over pixels are most of what capture costs.
target_compile_options(finder PRIVATE -O3)
