// The GL renderer's shader programs.
//
// Textures and the canvas hold a Colour's bytes as they lie in memory, blue first, and the top row
// first, so that nothing is converted on the way in or out. Presenting puts both right.
#pragma once

#include "base/error.h"

#include <GLES3/gl3.h>
#include <stdint.h>

typedef enum { SAMPLE_NOTHING, SAMPLE_NEAREST, SAMPLE_FILTERED } Sampling;

// One blit, as INSTANCE_ATTRIBUTES vectors of four integers.
typedef struct {
    int32_t left, top, right, bottom;
    int32_t start_x, start_y, step_x, step_y;
    int32_t unit_x, unit_y, atlas_x, atlas_y;
    int32_t last_x, last_y, sampling, alpha_test;
    int32_t colour, depth, canvas_width, canvas_height;
} Instance;

enum { INSTANCE_ATTRIBUTES = sizeof(Instance) / (4 * sizeof(int32_t)) };

// Depths run from 0 to this, the value that the depth buffer is cleared to.
enum { DEPTH_FAR = 1 << 15 };

// Each draws triangle strips of four vertices and samples texture unit 0. 0 on failure.
GLuint gl_blit_program_create(Error *error);
GLuint gl_present_program_create(Error *error); // fills the viewport
GLuint gl_screen_program_create(Error *error);  // likewise, with a ScreenTable
