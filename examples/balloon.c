// A game of 12.5 steps a second, shown in HD at the display's rate. The arrow keys steer, and
// holding Space shows it as it really is. `balloon 100 last.bmp` ends after 100 pictures.
//
//     cc balloon.c -o balloon $(pkg-config --cflags --libs burnish sdl2) -lm
#include <SDL.h>
#include <burnish/burnish.h>
#include <math.h>
#include <stdbool.h>

enum { WIDTH = 240, HEIGHT = 135, SCALE = 4, SIDE = 48, CLEAR = 255 };
enum { SUN = 5, FAR, NEAR = 8, CLOUD = 10, RED = 12, CREAM = 14, WOOD = 16, COLOURS };
static const uint32_t palette[COLOURS] = {
    0x3d4e8f, 0x6f63a8, 0xb877a8, 0xf0949a, 0xffbf94, 0xfff3c4, 0x8a6fb0, 0x6a5799, 0x3f8f7a,
    0x22555c, 0xffe9e3, 0xe8b4c4, 0xe8484f, 0xb02e4c, 0xfff1d6, 0xe0b8a4, 0x59332e};
static const double step_seconds = 0.08;

typedef struct {
    int steps, x, y;
} Game;

static Game step(Game game, const Uint8 *keys) {
    int x = game.x + 6 * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    int y = game.y + 4 * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    return (Game){game.steps + 1, SDL_clamp(x, 0, WIDTH - SIDE), SDL_clamp(y, 0, HEIGHT - SIDE)};
}

// The art, as a palette index for each pixel.
static int balloon(int x, int y) {
    double across = x - 23.5, down = y - 15.5;
    double half = y < 26 ? sqrt(fmax(232 - down * down, 0)) : 11.5 - (y - 26) * 0.9;
    if (y < 4 && fabs(across) < half)
        return RED;
    if (y < 35 && fabs(across) < half)
        return ((int)(asin(across / half) * 1.6 + 2.5) % 2 ? CREAM : RED) + (across > half * 0.59);
    return y >= 35 && y < 45 && fabs(across) < 4 && (y > 39 || fabs(across) > 3) ? WOOD : CLEAR;
}

static int cloud(int x, int y) {
    double near = fmin(hypot(fabs(x - 23.5) - 12, y - 18.5) + 1.1, hypot(x - 23.5, y - 13.5));
    return near < 10 && y < 22 ? CLOUD + (y > 18) : CLEAR;
}

static int sun(int x, int y) {
    return hypot(x - 23.5, y - 23.5) < 17.9 ? SUN : CLEAR;
}

static int hills(int x, int y) {
    double turn = (x + 0.5) * 2 * M_PI / WIDTH;
    double depth = y - 15.6 - 8 * sin(2 * turn) - 4 * sin(5 * turn);
    return depth < 0 ? CLEAR : depth > 3;
}

enum { BALLOON_ART, CLOUD_ART, SUN_ART, HILLS_ART, ARTS };
static burnish_image *images[ARTS];
static burnish_stage *stage;

static void check(burnish_result result) {
    if (result == BURNISH_OK)
        return;
    SDL_Log("%s", stage ? burnish_last_error(stage) : burnish_result_text(result));
    exit(1);
}

static void paint(int art, int width, int (*index_at)(int x, int y)) {
    uint8_t indices[WIDTH * SIDE];
    for (int i = 0; i < width * SIDE; i++)
        indices[i] = index_at(i % width, i / width);
    check(burnish_image_create_indexed(width, SIDE, indices, &images[art]));
}

static void draw_sprite(int art, uint64_t id, int x, int y) {
    burnish_quad quad = burnish_default_quad();
    quad.image = images[art], quad.id = id, quad.x = x, quad.y = y;
    check(burnish_draw(stage, &quad));
}

static void draw_hills(uint64_t id, int colours, int y, int scroll) {
    burnish_quad quad = burnish_default_quad();
    quad.motion_class = BURNISH_CLASS_BACKGROUND;
    quad.image = images[HILLS_ART], quad.id = id, quad.palette = colours, quad.y = y;
    quad.source_x = scroll % WIDTH, quad.wrap_x = WIDTH;
    check(burnish_draw(stage, &quad));
}

static void draw(Game game) {
    burnish_quad sky = burnish_default_quad();
    for (sky.motion_class = BURNISH_CLASS_HUD, sky.ink = 1; sky.ink != SUN; sky.ink++) {
        sky.y = sky.ink * 22, sky.width = WIDTH, sky.height = HEIGHT;
        check(burnish_draw(stage, &sky));
    }
    draw_sprite(SUN_ART, 1, 150, 68);
    for (int i = 0; i < 3; i++) { // a cloud that comes round again is a new thing, with a new id
        int way = game.steps * (i + 2) + i * 115, lap = way / (WIDTH + SIDE);
        draw_sprite(CLOUD_ART, 5 + i + 3 * lap, WIDTH - way % (WIDTH + SIDE), 8 + i * 21);
    }
    draw_hills(2, FAR, 87, game.steps * 2);
    draw_hills(3, NEAR, 103, game.steps * 6 + 70);
    draw_sprite(BALLOON_ART, 4, game.x, game.y + (int)lround(8 * sin(game.steps * 0.25)));
}

int main(int count, char **arguments) {
    burnish_stage_options options = burnish_default_stage_options();
    options.width = WIDTH, options.height = HEIGHT, options.scale = SCALE;
    check(burnish_stage_create(&options, &stage));
    check(burnish_set_palette(stage, palette, COLOURS));
    paint(BALLOON_ART, SIDE, balloon);
    paint(CLOUD_ART, SIDE, cloud);
    paint(SUN_ART, SIDE, sun);
    paint(HILLS_ART, WIDTH, hills);

    SDL_Window *window;
    SDL_Renderer *display;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(WIDTH * SCALE, HEIGHT * SCALE, 0, &window, &display) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Hold Space to see the game as it really is");
    SDL_Surface *picture = SDL_CreateRGBSurface(0, WIDTH * SCALE, HEIGHT * SCALE, 32, 0, 0, 0, 0);
    SDL_Texture *texture = SDL_CreateTexture(display, SDL_PIXELFORMAT_XRGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, picture->w, picture->h);
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    long last = count > 1 ? strtol(arguments[1], NULL, 10) : 0;
    Game game = {0, 50, 30};
    for (long shown = 0; !SDL_QuitRequested() && (!last || shown < last); shown++) {
        double now = last ? shown / 60.0 : SDL_GetTicks64() / 1000.0;
        while (game.steps * step_seconds <= now) {
            double time = game.steps * step_seconds;
            game = step(game, keys);
            draw(game);
            check(burnish_end_frame(stage, time));
            draw(step(game, keys)); // a look ahead, on a copy of the game
            check(burnish_foresee_frame(stage, time + step_seconds, time));
        }
        bool plain = keys[SDL_SCANCODE_SPACE];
        burnish_set_art(stage, plain ? BURNISH_ART_ORIGINAL : BURNISH_ART_HD);
        burnish_set_motion(stage, plain ? BURNISH_MOTION_HOLD : BURNISH_MOTION_LOOKAHEAD);
        check(burnish_render(stage, now, picture->pixels, picture->pitch));
        SDL_UpdateTexture(texture, NULL, picture->pixels, picture->pitch);
        SDL_RenderCopy(display, texture, NULL, NULL);
        SDL_RenderPresent(display);
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    }
    burnish_stage_destroy(stage);
    for (int i = 0; i < ARTS; i++)
        burnish_image_release(images[i]);
    return count > 2 && SDL_SaveBMP(picture, arguments[2]) != 0;
}
