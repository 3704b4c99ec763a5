burnish_module(finder
  SOURCES analysis.c births.c cells.c depth.c discover.c drawing.c figure.c finder.c fit.c follow.c ghosts.c ground.c
          layers.c outline.c owners.c patches.c picture.c plane.c search.c segment.c split.c tones.c
  USES stream)
