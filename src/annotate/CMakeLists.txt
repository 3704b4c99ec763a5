burnish_module(annotate
  SOURCES overlay.c overlay_marks.c painter.c panel.c
  USES presenter PkgConfig::SDL2_ttf)

find_file(BURNISH_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF REQUIRED)
file(CREATE_LINK ${BURNISH_FONT} ${BURNISH_RUNTIME_DIR}/font.ttf SYMBOLIC)
