// The GL renderer's shader programs.
//
// Textures and the canvas hold a Colour's bytes as they lie in memory, blue first, and the top row
// first, so that nothing is converted on the way in or out. Presenting puts both right.
#pragma once

#include "base/error.h"

#include <GLES3/gl3.h>
#include <stdint.h>

typedef enum {
    SAMPLE_NOTHING,
    SAMPLE_NEAREST,
    SAMPLE_FILTERED,
    SAMPLE_TURNED = 4 /* with either */
} Sampling;

// One blit, as INSTANCE_ATTRIBUTES vectors of four integers.
typedef struct {
    int32_t left, top, right, bottom;
    int32_t start_x, start_y, step_x, step_y;
    int32_t unit_x, unit_y, atlas_x, atlas_y;
    int32_t last_x, last_y, sampling, alpha_test;
    int32_t colour, depth, canvas_width, canvas_height;
    int32_t skew_x, skew_y, column, row; // if it is turned; the last two say which piece of the art
} Instance;

enum { INSTANCE_ATTRIBUTES = sizeof(Instance) / (4 * sizeof(int32_t)) };

// Depths run from 0 to this, the value that the depth buffer is cleared to.
enum { DEPTH_FAR = 1 << 15 };

// Whether the current context is of OpenGL ES, and not of the desktop's.
bool gl_is_embedded(void);
// Whether there is one, and it is new enough.
bool gl_check_context(Error *error);
// A texture that is bound, with no pixels yet, and with no mipmaps. It is filtered.
GLuint gl_texture_create(int width, int height);

// Each draws triangle strips of four vertices and samples texture unit 0. 0 on failure.
GLuint gl_blit_program_create(Error *error);
GLuint gl_present_program_create(Error *error); // fills the viewport; opaque unless `keeps_alpha`
GLuint gl_screen_program_create(Error *error);  // likewise, with a ScreenTable
