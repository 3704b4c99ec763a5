// Draws a stage in the caller's own context: OpenGL 3.3 or later, core or compatible, or OpenGL
// ES 3.
//
//     // At each refresh of the display, with the context current:
//     burnish_gl_render(stage, now, window_width, window_height);
//     draw_my_own_menu();
//     swap_buffers();
//
// From the first picture until burnish_gl_release, the stage holds objects of that context, which
// must then be current for these functions and for burnish_stage_destroy. No other needs it.
#ifndef BURNISH_GL_H
#define BURNISH_GL_H

#include "burnish.h"

#ifdef __cplusplus
extern "C" {
#endif

// Fills the bound draw framebuffer, which has this size in pixels, with the picture for `time`:
// centred, with its shape kept and black around it. The framebuffer needs no depth buffer. With a
// side of 0, as in a minimised window, nothing is shown.
//
// It leaves the context's state as it was, except that it clears the flags of glGetError. No
// transform feedback may be active.
BURNISH_API burnish_result burnish_gl_render(burnish_stage *stage, double time, int width,
                                             int height);

// The same within a rectangle of the framebuffer, given as to glViewport: from its lower left
// corner. No pixel outside it changes. A transparent look is blended over what is there.
BURNISH_API burnish_result burnish_gl_render_at(burnish_stage *stage, double time, int x, int y,
                                                int width, int height);

// Deletes the stage's OpenGL objects; the next picture makes them again, and nothing else is lost.
// Call it before you destroy the context. If the context was lost, call it before you make any
// object in the new one: the old names could be given out again.
BURNISH_API void burnish_gl_release(burnish_stage *stage);

#ifdef __cplusplus
}
#endif

#endif
