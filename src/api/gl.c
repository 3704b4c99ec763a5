#include "api/gl_state.h"
#include "api/stage.h"

#include <burnish/gl.h>

// A lost context may report so for ever.
enum { MOST_ERROR_FLAGS = 8 };

static void clear_error_flags(void) {
    for (int i = 0; i < MOST_ERROR_FLAGS && glGetError() != GL_NO_ERROR; i++)
        continue;
}

burnish_result burnish_gl_render(burnish_stage *stage, double time, int width, int height) {
    if (width < 0 || height < 0)
        return stage_refuse(stage, "a framebuffer's size cannot be negative");
    // Without a context every call does nothing, and none reports an error.
    if (!glGetString(GL_VERSION)) {
        error_set(&stage->error, ERROR_GRAPHICS, "no OpenGL ES 3 context is current");
        return stage_failure(stage);
    }
    GlState callers = gl_state_set_aside();
    clear_error_flags();
    if (!stage->gl_renderer)
        stage->gl_renderer = gl_renderer_create(&stage->error);
    Bitmap target = {.width = width, .height = height};
    bool done = stage->gl_renderer && stage_render(stage, stage->gl_renderer, time, &target);
    gl_state_restore(&callers);
    clear_error_flags();
    return done ? BURNISH_OK : stage_failure(stage);
}

void burnish_gl_release(burnish_stage *stage) {
    if (!stage->gl_renderer)
        return;
    renderer_destroy(stage->gl_renderer);
    stage->gl_renderer = NULL;
    clear_error_flags(); // a new context does not know the old one's programs
}
