#include "api/gl_state.h"
#include "api/stage.h"
#include "base/numbers.h"
#include "render/gl_programs.h"

#include <burnish/gl.h>

// A lost context may report so for ever.
enum { MOST_ERROR_FLAGS = 8 };

static void clear_error_flags(void) {
    for (int i = 0; i < MOST_ERROR_FLAGS && glGetError() != GL_NO_ERROR; i++)
        continue;
}

// Rows count down from the top of the target, which need not be that of the framebuffer.
static bool present(burnish_stage *stage, int x, int y, int width, int height) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
    return renderer_present_within(stage->gl_renderer, &(Bitmap){.height = y + height},
                                   (Box){x, 0, x + width, height}, &stage->error);
}

burnish_result burnish_gl_render_at(burnish_stage *stage, double time, int x, int y, int width,
                                    int height) {
    if (width < 0 || height < 0)
        return stage_refuse(stage, "a framebuffer's size cannot be negative");
    if (max_int(max_int(x, y), max_int(width, height)) > QUAD_MAX_REACH ||
        min_int(x, y) < -QUAD_MAX_REACH)
        return stage_refuse(stage, "a rectangle's numbers must be within 2^20");
    if (!gl_check_context(&stage->error))
        return stage_failure(stage);
    GlState callers = gl_state_set_aside();
    clear_error_flags();
    if (!stage->gl_renderer)
        stage->gl_renderer = gl_renderer_create(&stage->error);
    bool done = stage->gl_renderer && stage_draw(stage, stage->gl_renderer, time, true) &&
                present(stage, x, y, width, height);
    gl_state_restore(&callers);
    clear_error_flags();
    return done ? BURNISH_OK : stage_failure(stage);
}

burnish_result burnish_gl_render(burnish_stage *stage, double time, int width, int height) {
    return burnish_gl_render_at(stage, time, 0, 0, width, height);
}

void burnish_gl_release(burnish_stage *stage) {
    if (!stage->gl_renderer)
        return;
    renderer_destroy(stage->gl_renderer);
    stage->gl_renderer = NULL;
    clear_error_flags(); // a new context does not know the old one's programs
}
