// An OpenGL ES 3 context that needs no window or display.
#pragma once

#include "base/error.h"

typedef struct GlContext GlContext;

// It is current on the calling thread. It has no framebuffer of its own.
GlContext *gl_context_create(Error *error);
void gl_context_destroy(GlContext *context);

// Whether the current context, ours or a window's, runs on a GPU rather than on the CPU (llvmpipe).
bool gl_context_is_accelerated(void);
