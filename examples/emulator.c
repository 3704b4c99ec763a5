// An emulator that has only its pictures to give. Its game steps 12.5 times a second, and is shown
// in HD at the display's rate. The arrow keys steer, and holding Space shows it as it really is.
// `emulator 100 last.bmp` ends after 100 pictures.
//
//     cc emulator.c -o emulator $(pkg-config --cflags --libs burnish sdl2) -lm
#include <SDL.h>
#include <burnish/burnish.h>
#include <math.h>
#include <stdbool.h>

enum { WIDTH = 240, HEIGHT = 135, SCALE = 4, RATE = 50, FORESIGHT = 8 };

// This stands for your emulator. A copy of it is a saved state.
typedef struct {
    int blanks, scroll, x, y;
    uint32_t picture[HEIGHT][WIDTH];
} Machine;

static uint32_t reef(int x, int y) {
    int rock = 112 - (int)(9 * sin(x * 0.05) + 5 * sin(x * 0.13));
    unsigned chance = (unsigned)(x / 20 * 7 + y / 20 * 131) * 2654435761u >> 20;
    double bubble = hypot(x % 20 - 4.5 - chance % 11, y % 20 - 4.5 - chance / 11 % 11);
    if (y >= rock)
        return y < rock + 3 ? 0xf2d49b : bubble < 3.9 ? 0x8a5a44 : 0xb9835a;
    return bubble < 1.9 + chance % 3 && chance % 5 < 3 ? 0x6cc3e0 : 0x1f6fa8;
}

// 0 beside it.
static uint32_t fish(int x, int y) {
    if (hypot(x - 7.5, y + 2.5) < 2)
        return 0x202030;
    if (hypot(x / 1.5, y) < 9.4)
        return (x + 16 + y * y / 14) / 5 % 2 ? 0xfff4e0 : 0xff7a2e;
    return x < 0 && x > -23 && abs(y) < -10 - x && abs(y) < 9 ? 0xe0541c : 0;
}

static void run_blank(Machine *machine, const Uint8 *keys) {
    if (machine->blanks++ % 4)
        return;
    machine->scroll += 4;
    machine->x += 6 * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    machine->y += 4 * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]);
    int bob = (int)lround(12 * sin(machine->blanks * 0.06));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            uint32_t colour = fish(x - machine->x, y - machine->y - bob);
            machine->picture[y][x] = colour ? colour : reef(x + machine->scroll, y);
        }
    }
}

static burnish_stage *stage;

static void check(burnish_result result) {
    if (result == BURNISH_OK)
        return;
    SDL_Log("%s", stage ? burnish_last_error(stage) : burnish_result_text(result));
    exit(1);
}

static double time_of(const Machine *machine) {
    return (double)machine->blanks / RATE;
}

// The copy runs on for as long as the input stays the same, so each blank is run only twice.
static void emulate(Machine *machine, const Uint8 *keys) {
    static Machine ahead;
    static Uint8 held[SDL_NUM_SCANCODES];
    run_blank(machine, keys);
    check(
        burnish_show_picture(stage, *machine->picture, sizeof *machine->picture, time_of(machine)));
    if (ahead.blanks < machine->blanks || memcmp(held, keys, sizeof held) != 0)
        ahead = *machine;
    memcpy(held, keys, sizeof held);
    while (ahead.blanks < machine->blanks + FORESIGHT) {
        run_blank(&ahead, keys);
        check(
            burnish_foresee_picture(stage, *ahead.picture, sizeof *ahead.picture, time_of(&ahead)));
    }
}

int main(int count, char **arguments) {
    burnish_stage_options options = burnish_default_stage_options();
    options.width = WIDTH, options.height = HEIGHT, options.scale = SCALE;
    check(burnish_stage_create(&options, &stage));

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
    static Machine machine = {.x = 80, .y = 55};
    for (long shown = 0; !SDL_QuitRequested() && (!last || shown < last); shown++) {
        double now = last ? shown / 60.0 : SDL_GetTicks64() / 1000.0;
        while (time_of(&machine) + 1.0 / RATE <= now)
            emulate(&machine, keys);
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
    return count > 2 && SDL_SaveBMP(picture, arguments[2]) != 0;
}
