// The peer of the benchmark for cores: one that makes pictures and sound, and is told the buttons.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <dlfcn.h>
#include <libretro.h>

#define CALL(name) ((__typeof__(retro_##name) *)find_function("retro_" #name))

static void *library;
static Input held;

static void (*find_function(const char *name))(void) {
    union {
        void *found;
        void (*function)(void);
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

static void ignore_log(enum retro_log_level level, const char *format, ...) {
    (void)level, (void)format;
}

static bool answer(unsigned command, void *data) {
    if (command == RETRO_ENVIRONMENT_GET_LOG_INTERFACE)
        return (((struct retro_log_callback *)data)->log = ignore_log);
    if (command == RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY)
        return (*(const char **)data = "/nonexistent");
    return command == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
}

static void take_picture(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    (void)pixels, (void)width, (void)height, (void)pitch;
}

static void take_pair(int16_t left, int16_t right) {
    (void)left, (void)right;
}

static size_t take_sound(const int16_t *samples, size_t pairs) {
    (void)samples;
    return pairs;
}

static void ignore_poll(void) {
}

static int16_t read_button(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const uint32_t buttons[] = {BUTTON_B,     BUTTON_Y,     BUTTON_SELECT,
                                       BUTTON_START, BUTTON_UP,    BUTTON_DOWN,
                                       BUTTON_LEFT,  BUTTON_RIGHT, BUTTON_A};
    (void)index;
    return !port && device == RETRO_DEVICE_JOYPAD && id < COUNT_OF(buttons) &&
           held.buttons & buttons[id];
}

static bool load(const Setup *setup, Error *error) {
    // Deep, since this program has an mGBA of its own.
    if (!(library = dlopen(setup->core, RTLD_LAZY | RTLD_DEEPBIND)))
        return error_set(error, ERROR_MISSING, "%s", dlerror());
    CALL(set_environment)(answer);
    CALL(init)();
    CALL(set_video_refresh)(take_picture);
    CALL(set_audio_sample)(take_pair);
    CALL(set_audio_sample_batch)(take_sound);
    CALL(set_input_poll)(ignore_poll);
    CALL(set_input_state)(read_button);
    const Buffer *bytes = &setup->file.contents;
    if (!CALL(load_game)(&(struct retro_game_info){setup->file.path, bytes->bytes, bytes->size}))
        return error_set(error, ERROR_FORMAT, "the core refuses %s", setup->name);
    CALL(set_controller_port_device)(0, RETRO_DEVICE_JOYPAD);
    return true;
}

bool bench_plain_core(const GameConfig *config, double *seconds, Error *error) {
    Game game;

    bool done = game_open(&game, config, error) && load(&game.setup, error);
    void (*step)(void) = done ? CALL(run) : NULL;
    double begun = clock_now();
    for (uint32_t vbl = 0; done && vbl < config->vbls; vbl++) {
        held = input_script_at(&game.script, vbl);
        step();
    }
    *seconds = clock_now() - begun;
    if (done) {
        CALL(unload_game)();
        CALL(deinit)();
        dlclose(library);
    }

    game_close(&game);
    return done;
}
