// A stage inside a program's own OpenGL picture: in a rectangle, and with no backdrop. Its quads
// come from one atlas; some turn, and some add light. `opengl core`, `opengl compatibility` and
// `opengl es` choose the context, and `opengl core 100 last.bmp` ends after 100 pictures.
//
//     cc opengl.c -o opengl $(pkg-config --cflags --libs burnish sdl2 gl) -lm
#include <SDL.h>
#include <SDL_opengl.h>
#include <burnish/gl.h>
#include <burnish/look.h>
#include <math.h>

enum { WIDTH = 160, HEIGHT = 100, SCALE = 4, BORDER = 40, SIDE = 48, STRIPES = 12 };
enum { WINDOW_WIDTH = WIDTH * SCALE + 2 * BORDER, WINDOW_HEIGHT = HEIGHT * SCALE + 2 * BORDER };
enum { WHEEL, SPARK, PARTS };

static const double step_seconds = 0.08;
static burnish_stage *stage;

static void check(burnish_result result) {
    if (result == BURNISH_OK)
        return;
    SDL_Log("%s", stage ? burnish_last_error(stage) : burnish_result_text(result));
    exit(1);
}

static uint32_t colour_at(int part, double x, double y) {
    double far = hypot(x, y), tooth = cos(8 * atan2(y, x));
    if (part == SPARK)
        return far < 7 ? 0xffffe0a0 : far < 12 ? 0xffa05820 : far < 17 ? 0xff401808 : 0;
    if (far < 4 || far > (tooth > 0 ? 23 : 18.5) ||
        (far > 8 && far < 13.5 && fmin(fabs(x), fabs(y)) > 2))
        return 0;
    return far < 8 || (far > 13.5 && far < 16) ? 0xff8a94b0 : 0xffc8d0e4;
}

static burnish_image *paint_atlas(void) {
    static uint32_t pixels[SIDE][PARTS * SIDE];
    burnish_image *atlas;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < PARTS * SIDE; x++)
            pixels[y][x] = colour_at(x / SIDE, x % SIDE - 23.5, y - 23.5);
    check(burnish_image_create_argb(PARTS * SIDE, SIDE, *pixels, &atlas));
    return atlas;
}

static void draw(const burnish_image *atlas, int step) {
    burnish_quad quad = burnish_default_quad();
    quad.image = atlas, quad.part_width = quad.part_height = SIDE;
    quad.origin_x = quad.origin_y = SIDE / 2.0f;
    quad.part_x = WHEEL * SIDE, quad.name = "wheel";
    for (int i = 0; i < 3; i++) {
        quad.id = 1 + i, quad.x = 37 + 43 * i, quad.y = 50;
        quad.angle = (i % 2 ? -0.2f : 0.2f) * step + i * (float)M_PI / 8;
        check(burnish_draw(stage, &quad));
    }
    quad.part_x = SPARK * SIDE, quad.name = "spark", quad.angle = 0, quad.flags = BURNISH_ADDITIVE;
    for (int i = 0; i < 2; i++) {
        quad.id = 4 + i;
        quad.x = roundf(80 + 58 * cosf(step * 0.12f + i * 2.4f));
        quad.y = roundf(50 + 30 * sinf(step * 0.24f + i));
        check(burnish_draw(stage, &quad));
    }
}

// This stands for whatever else your program draws.
static void draw_own_picture(void) {
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < STRIPES; i++) {
        glScissor(0, i * WINDOW_HEIGHT / STRIPES, WINDOW_WIDTH, WINDOW_HEIGHT / STRIPES);
        glClearColor(0.3f - i * 0.02f, 0.12f, 0.2f + i * 0.015f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

static int save_window(const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, WINDOW_WIDTH, WINDOW_HEIGHT, 32,
                                                          SDL_PIXELFORMAT_XBGR8888);
    for (int y = 0; y < WINDOW_HEIGHT; y++)
        glReadPixels(0, WINDOW_HEIGHT - 1 - y, WINDOW_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (ptrdiff_t)y * picture->pitch);
    return SDL_SaveBMP(picture, path);
}

static SDL_Window *open_window(const char *kind) {
    int is_es = strcmp(kind, "es") == 0;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es ? SDL_GL_CONTEXT_PROFILE_ES
                                                     : strcmp(kind, "core") == 0
                                                         ? SDL_GL_CONTEXT_PROFILE_CORE
                                                         : SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    SDL_Window *window =
        SDL_CreateWindow("Burnish in OpenGL", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         WINDOW_WIDTH, WINDOW_HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        exit(1);
    }
    SDL_GL_SetSwapInterval(1);
    SDL_Log("%s", (const char *)glGetString(GL_VERSION));
    return window;
}

int main(int count, char **arguments) {
    burnish_stage_options options = burnish_default_stage_options();
    options.width = WIDTH, options.height = HEIGHT, options.scale = SCALE;
    check(burnish_stage_create(&options, &stage));
    burnish_look look = burnish_default_look();
    look.transparent = 1;
    check(burnish_set_look(stage, &look));
    burnish_image *atlas = paint_atlas();

    SDL_Window *window = open_window(count > 1 ? arguments[1] : "core");
    long last = count > 2 ? strtol(arguments[2], NULL, 10) : 0;
    int step = 0, failed = 0;
    for (long shown = 0; !SDL_QuitRequested() && (!last || shown < last); shown++) {
        double now = last ? shown / 60.0 : SDL_GetTicks64() / 1000.0;
        for (; step * step_seconds <= now; step++) {
            draw(atlas, step);
            check(burnish_end_frame(stage, step * step_seconds));
            draw(atlas, step + 1);
            check(burnish_foresee_frame(stage, (step + 1) * step_seconds, step * step_seconds));
        }
        draw_own_picture();
        check(burnish_gl_render_at(stage, now, BORDER, BORDER, WIDTH * SCALE, HEIGHT * SCALE));
        if (count > 3 && shown == last - 1)
            failed = save_window(arguments[3]);
        SDL_GL_SwapWindow(window);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    burnish_stage_destroy(stage);
    burnish_image_release(atlas);
    return failed != 0;
}
