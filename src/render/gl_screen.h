// The GL renderer's pass that lays a screen over its canvas.
#pragma once

#include "render/gl_programs.h"
#include "render/screen_look.h"

// Zeroed, it is ready.
typedef struct {
    GLuint program, table, framebuffer;
    GLuint picture; // the result
    int width, height;
    unsigned version; // of the table
} GlScreen;

// Leaves its own framebuffer bound.
bool gl_screen_apply(GlScreen *screen, const ScreenTable *table, GLuint canvas, int width,
                     int height, Error *error);
void gl_screen_free(GlScreen *screen);
