// Draws text, shapes and pictures at the display's own resolution, with Cairo and Pango.
#pragma once

#include "art/bitmap.h"
#include "ui/page.h"

typedef struct Canvas Canvas;

typedef struct {
    double size;
    Colour colour; // here and below, with straight alpha
    bool is_bold;
    enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } align;
    int lines; // at most; with 0, one line in the middle of its box
} TextStyle;

Canvas *canvas_create(void);
// Accepts NULL.
void canvas_destroy(Canvas *canvas);

// What draws comes between these two. `scale` is in pixels to a point.
void canvas_begin(Canvas *canvas, const Bitmap *target, double scale);
void canvas_end(Canvas *canvas);
// With NULL, all can be drawn on again.
void canvas_clip(Canvas *canvas, const Rect *rect);

void canvas_fill(Canvas *canvas, Rect rect, double radius, Colour colour);
void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Colour colour);
// An arrowhead that points right, or with a `direction` of -1 left.
void canvas_chevron(Canvas *canvas, double x, double y, int direction, Colour colour);
// What does not fit ends in an ellipsis. Accepts NULL.
void canvas_text(Canvas *canvas, Rect rect, const char *text, TextStyle style);
// The size that it would have. This draws nothing, and may be called at any time.
Rect canvas_measure(Canvas *canvas, double width, const char *text, TextStyle style);
// The largest part of `room`, in its middle, that has the picture's shape.
Rect picture_fit(Picture picture, Rect room);
// It fills `rect`, and loses its edges if it has another shape.
void canvas_picture(Canvas *canvas, Rect rect, double radius, Picture picture);
