// Where everything on a page goes.
#pragma once

#include "ui/canvas.h"

enum { HEADER_HEIGHT = 104, FOOTER_HEIGHT = 56, ROW_PADDING = 16, CARD_TEXT_HEIGHT = 54 };

extern const TextStyle paragraph_style;

// Pixels to a point, in a window of this size. `density` is its pixels to each of the desktop's.
double layout_scale(int width, int height, double density);
// The size is in points.
void layout_page(Page *page, Canvas *canvas, double width, double height);
// The part of a row with MARK_STEPS that holds its value and both arrows.
Rect layout_stepper(Rect row);
