// The caller's OpenGL state, as far as the renderer changes it or depends on it.
#pragma once

#include <GLES3/gl3.h>

enum { GL_STATE_SWITCHES = 25, GL_STATE_UNPACKINGS = 5, GL_STATE_UNITS = 2 };

typedef struct {
    int switch_count, unpacking_count; // that this kind of context has
    GLboolean switches[GL_STATE_SWITCHES];
    GLint unpackings[GL_STATE_UNPACKINGS];
    GLint draw_framebuffer, read_framebuffer, renderbuffer;
    GLint program, vertex_array, array_buffer, unpack_buffer;
    GLint active_texture, textures[GL_STATE_UNITS], samplers[GL_STATE_UNITS];
    GLint viewport[4], scissor[4];
    GLint source_rgb, target_rgb, source_alpha, target_alpha, equation_rgb, equation_alpha;
    GLint depth_function;
    GLboolean colour_mask[4], depth_mask;
    GLfloat depth_range[2];
    GLint polygon_modes[2]; // front and back; 0 for both if they are left alone
} GlState;

// Gives the state, and puts that of a new context in its place, apart from the framebuffers.
GlState gl_state_set_aside(void);
void gl_state_restore(const GlState *state);
