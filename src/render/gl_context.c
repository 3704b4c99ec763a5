#include "render/gl_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdlib.h>
#include <string.h>

struct GlContext {
    EGLDisplay display;
    EGLContext context;
};

static bool open_display(GlContext *gl) {
    gl->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (gl->display != EGL_NO_DISPLAY && eglInitialize(gl->display, NULL, NULL))
        return true;
    // Drivers other than Mesa work without a window on their default display.
    gl->display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return gl->display != EGL_NO_DISPLAY && eglInitialize(gl->display, NULL, NULL);
}

static bool make_current(GlContext *gl) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                             EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (!eglBindAPI(EGL_OPENGL_ES_API) ||
        !eglChooseConfig(gl->display, wanted, &config, 1, &count) || count < 1)
        return false;
    gl->context = eglCreateContext(gl->display, config, EGL_NO_CONTEXT, version);
    return gl->context != EGL_NO_CONTEXT &&
           eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

GlContext *gl_context_create(Error *error) {
    GlContext *gl = allocate(sizeof *gl, error);
    if (!gl)
        return NULL;
    if (open_display(gl) && make_current(gl))
        return gl;
    error_set(error, ERROR_GRAPHICS, "no OpenGL ES 3 context is to be had (EGL error 0x%x)",
              (unsigned)eglGetError());
    gl_context_destroy(gl);
    return NULL;
}

// The display stays initialised: EGL shares it with every other context of the process.
void gl_context_destroy(GlContext *context) {
    if (!context)
        return;
    if (context->context != EGL_NO_CONTEXT) {
        if (eglGetCurrentContext() == context->context)
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->context);
    }
    free(context);
}

bool gl_context_is_accelerated(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && !strstr(name, "llvmpipe") && !strstr(name, "softpipe") &&
           !strstr(name, "SwiftShader") && !strstr(name, "Software");
}
