// An OpenGL ES 3 context that needs no window or display.
#pragma once

#include "base/error.h"

typedef struct GlContext GlContext;

// The new context is current on the calling thread.
GlContext *gl_context_create(Error *error);
// With a framebuffer 0 of this size, which stands in for a window.
GlContext *gl_context_create_sized(int width, int height, Error *error);
void gl_context_destroy(GlContext *context);

// Whether the current context, ours or a window's, runs on a GPU rather than on the CPU (llvmpipe).
bool gl_context_is_accelerated(void);
