burnish_module(ui
  SOURCES canvas.c focus.c layout.c page.c view.c
  USES art PkgConfig::pangocairo)
