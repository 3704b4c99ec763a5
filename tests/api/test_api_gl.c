#include "api/small_stage.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <burnish/gl.h>
#include <burnish/look.h>
#include <stdbool.h>
#include <stdlib.h>

enum { MARGIN = 8, WIDTH = PICTURE + 2 * MARGIN };

typedef enum { ES, CORE, COMPATIBLE, KINDS } Kind;

// The desktop's own.
enum {
    LOGIC_OP = 0x0bf2,
    CLIP_DISTANCE = 0x3000,
    POLYGON_MODE = 0x0b40,
    LINE = 0x1b01,
    ALPHA_TEST = 0x0bc0
};

static EGLDisplay display;
static Kind kind;

static void open_context(Kind wanted) {
    kind = wanted;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                              3,
                              kind == ES ? EGL_NONE : EGL_CONTEXT_MINOR_VERSION,
                              3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              kind == CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                           : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                              EGL_NONE};
    assert_true(eglInitialize(display, NULL, NULL) &&
                eglBindAPI(kind == ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    assert_true(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static void close_context(void) {
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
}

static void bind_own_framebuffer(void) {
    GLuint framebuffer, colours;
    glGenRenderbuffers(1, &colours);
    glBindRenderbuffer(GL_RENDERBUFFER, colours);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, PICTURE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colours);
}

static void show_squares(void) {
    assert_ok(burnish_set_palette(stage, (uint32_t[]){0x204080, 0xffc010}, 2));
    for (int i = 0; i < 6; i++) {
        burnish_quad quad = square(3 * i, 0);
        quad.y = 2 * i;
        quad.width = quad.height = 8;
        quad.alpha = 255 - 30 * i;
        quad.flags = i == 2 ? BURNISH_WRITES_DEPTH : 0;
        draw(quad);
    }
    assert_ok(burnish_end_frame(stage, 0));
}

static void assert_framebuffer_is_as_the_cpu_draws(void) {
    static uint8_t got[PICTURE][WIDTH][4];
    glReadPixels(0, 0, WIDTH, PICTURE, GL_RGBA, GL_UNSIGNED_BYTE, got);
    assert_int_equal(pixel_at(0, 4), 0xffc010);
    for (int y = 0; y < PICTURE; y++)
        for (int x = -MARGIN; x < PICTURE + MARGIN; x++) {
            uint32_t wanted = x >= 0 && x < PICTURE ? pixels[y * PITCH + x] : 0;
            for (int part = 0; part < 3; part++) {
                int level = (int)(wanted >> (16 - 8 * part) & 255);
                assert_in_range(abs(got[PICTURE - 1 - y][x + MARGIN][part] - level), 0, 2);
            }
        }
}

// What could spoil the picture, and what the renderer sets.
static void make_state_awkward(void) {
    GLuint buffer, texture, sampler, array;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(0, sampler);
    glActiveTexture(GL_TEXTURE3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 5);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glEnable(GL_RASTERIZER_DISCARD);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MIN);
    glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glDepthRangef(1, 0);
    glClearDepthf(0);
    glClearColor(1, 0, 1, 0);
    glViewport(1, 2, 3, 4);
    if (kind != ES) {
        glEnable(LOGIC_OP);
        glEnable(CLIP_DISTANCE + 1);
        glEnable(ALPHA_TEST);
        ((void (*)(GLenum, GLenum))eglGetProcAddress("glPolygonMode"))(GL_FRONT_AND_BACK, LINE);
    }
    glEnable(0); // leaves an error flag
}

static const GLenum names[] = {LOGIC_OP,
                               CLIP_DISTANCE + 1,
                               POLYGON_MODE,
                               ALPHA_TEST,
                               GL_SCISSOR_BOX,
                               GL_ACTIVE_TEXTURE,
                               GL_ARRAY_BUFFER_BINDING,
                               GL_BLEND,
                               GL_BLEND_DST_ALPHA,
                               GL_BLEND_EQUATION_RGB,
                               GL_BLEND_SRC_RGB,
                               GL_COLOR_CLEAR_VALUE,
                               GL_COLOR_WRITEMASK,
                               GL_CULL_FACE,
                               GL_CURRENT_PROGRAM,
                               GL_DEPTH_CLEAR_VALUE,
                               GL_DEPTH_FUNC,
                               GL_DEPTH_RANGE,
                               GL_DEPTH_TEST,
                               GL_DEPTH_WRITEMASK,
                               GL_DITHER,
                               GL_DRAW_FRAMEBUFFER_BINDING,
                               GL_PIXEL_UNPACK_BUFFER_BINDING,
                               GL_RASTERIZER_DISCARD,
                               GL_READ_FRAMEBUFFER_BINDING,
                               GL_RENDERBUFFER_BINDING,
                               GL_SAMPLER_BINDING,
                               GL_SCISSOR_TEST,
                               GL_TEXTURE_BINDING_2D,
                               GL_UNPACK_ROW_LENGTH,
                               GL_UNPACK_SKIP_ROWS,
                               GL_VERTEX_ARRAY_BINDING,
                               GL_VIEWPORT};
enum { NAMES = sizeof names / sizeof *names };

typedef struct {
    GLfloat values[2][NAMES][4]; // with the caller's texture unit active, then the first
} State;

static State read_state(void) {
    State state = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < NAMES; i++)
            glGetFloatv(names[i], state.values[pass][i]);
        glActiveTexture(pass ? GL_TEXTURE3 : GL_TEXTURE0);
    }
    return state;
}

static void the_callers_state_neither_matters_nor_changes(void **state) {
    (void)state;
    show_squares();
    for (Kind each = 0; each < KINDS; each++) {
        open_context(each);
        bind_own_framebuffer();
        make_state_awkward();
        State before = read_state();
        assert_ok(burnish_gl_render(stage, 0, WIDTH, PICTURE));
        assert_int_equal(glGetError(), GL_NO_ERROR);
        State after = read_state();
        assert_memory_equal(&before, &after, sizeof before);
        assert_framebuffer_is_as_the_cpu_draws();
        assert_ok(burnish_gl_render(stage, 0, 0, 0));
        assert_fails(burnish_gl_render(stage, 0, -1, 1), BURNISH_ERROR_ARGUMENT, "negative");
        burnish_gl_release(stage);
        close_context();
    }
}

// It is wider than the picture, and hangs over the framebuffer's lower edge.
static void only_the_rectangle_is_drawn_in(void **state) {
    (void)state;
    enum { LEFT = 3, BOTTOM = -5, BORDER = 2, BEFORE = 102 };
    static uint8_t got[PICTURE][WIDTH][4];
    show_squares();
    for (int round = 0; round < 2 * KINDS; round++) {
        burnish_look look = burnish_default_look();
        look.transparent = round % 2;
        assert_ok(burnish_set_look(stage, &look));
        open_context(round / 2);
        bind_own_framebuffer();
        glClearColor(BEFORE / 255.0f, BEFORE / 255.0f, BEFORE / 255.0f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        assert_ok(burnish_gl_render_at(stage, 0, LEFT, BOTTOM, PICTURE + 2 * BORDER, PICTURE));
        glReadPixels(0, 0, WIDTH, PICTURE, GL_RGBA, GL_UNSIGNED_BYTE, got);
        assert_int_equal(pixel_at(0, PICTURE - 1), look.transparent ? 0 : 0x204080);
        for (int i = 0; i < WIDTH * PICTURE; i++) {
            int x = i % WIDTH - LEFT - BORDER, y = PICTURE - 1 - i / WIDTH + BOTTOM;
            bool is_inside = y >= 0 && x >= -BORDER && x < PICTURE + BORDER;
            uint32_t over = is_inside && x >= 0 && x < PICTURE ? pixels[y * PITCH + x]
                            : is_inside && !look.transparent   ? 0xff000000
                                                               : 0;
            int green = (int)((over >> 8 & 255) + BEFORE * (255 - (over >> 24)) / 255);
            assert_in_range(abs(got[i / WIDTH][i % WIDTH][1] - green), 0, 3);
        }
        assert_fails(burnish_gl_render_at(stage, 0, INT32_MAX, 0, 1, 1), BURNISH_ERROR_ARGUMENT,
                     "within");
        burnish_gl_release(stage);
        close_context();
    }
}

static void a_lost_context_is_named_and_a_new_one_takes_over(void **state) {
    (void)state;
    show_squares();
    for (int i = 0; i < 3; i++) {
        assert_fails(burnish_gl_render(stage, 0, WIDTH, PICTURE), BURNISH_ERROR_GRAPHICS,
                     "context");
        if (i == 1)
            burnish_gl_release(stage);
        open_context(i);
        if (i == 2)
            burnish_gl_release(stage);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        bind_own_framebuffer();
        assert_ok(burnish_gl_render(stage, 0, WIDTH, PICTURE));
        assert_framebuffer_is_as_the_cpu_draws();
        close_context();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_callers_state_neither_matters_nor_changes),
                                       TEST(only_the_rectangle_is_drawn_in),
                                       TEST(a_lost_context_is_named_and_a_new_one_takes_over)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
