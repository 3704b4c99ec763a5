#include "toy.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 128, HEIGHT = 96, MOST_SIDE = 512, CHANGE_VBL = 30, MOST_DISKS = 4, TONE_HZ = 1000 };

// In the battery. Each pad has two bytes, with all buttons that it has ever had down.
enum {
    STARTS,
    PADS,
    LAST_KEY = PADS + 8,
    MOUSE_X,
    MOUSE_BUTTON,
    DISK,
    BIOS,
    YEAR,
    DEVICE,
    BATTERY_SIZE
};

static retro_environment_t ask;
static retro_video_refresh_t show;
static retro_audio_sample_batch_t play;
static retro_input_state_t read_input;

static struct {
    int vbl, scroll;
    double pairs, phase;
} ram;
static int idle_vbls; // a forgetful state lacks this
static uint8_t battery[BATTERY_SIZE];
static struct retro_system_av_info av;
static const char *save_folder;
static unsigned first_device;
static struct {
    uint8_t marks[MOST_DISKS]; // the first byte of each
    unsigned count, current;
    bool is_open;
} drive;

static const char *option(const char *name) {
    struct retro_variable variable = {name};
    return ask(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) ? variable.value : "";
}

static bool is_chosen(const char *name, const char *value) {
    return strcmp(option(name), value) == 0;
}

static void take_key(bool is_down, unsigned code, uint32_t character, uint16_t modifiers) {
    (void)code, (void)modifiers;
    battery[LAST_KEY] = is_down && character ? (uint8_t)character : battery[LAST_KEY];
}

static bool open_drive(bool is_open) {
    drive.is_open = is_open;
    return true;
}

static bool is_drive_open(void) {
    return drive.is_open;
}

static unsigned current_disk(void) {
    return drive.current;
}

static bool choose_disk(unsigned index) {
    drive.current = drive.is_open ? index : drive.current;
    return drive.is_open;
}

static unsigned count_disks(void) {
    return drive.count;
}

static bool replace_disk(unsigned index, const struct retro_game_info *disk) {
    drive.marks[index] = *(const uint8_t *)disk->data;
    return true;
}

static bool add_disk(void) {
    return drive.count < MOST_DISKS && ++drive.count;
}

void retro_set_environment(retro_environment_t environment) {
    static struct retro_variable options[] = {
        {"toy_format", "Pixels; xrgb8888|rgb565|0rgb1555"},
        {"toy_picture", "Picture; square|wide|changing|doubled|turned"},
        {"toy_sound", "Sound; 44100|32040.5|2097152|0"},
        {"toy_keyboard", "Keyboard; off|on"},
        {"toy_fault", "Fault; " TOY_FAULTS},
        {0}};
    static const struct retro_controller_description devices[] = {{"Pad", RETRO_DEVICE_JOYPAD},
                                                                  {"Mouse", RETRO_DEVICE_MOUSE}};
    ask = environment;
    ask(RETRO_ENVIRONMENT_SET_VARIABLES, options);
    ask(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, (struct retro_controller_info[]){{devices, 2}, {0}});
}

void retro_set_video_refresh(retro_video_refresh_t callback) {
    show = callback;
}

void retro_set_audio_sample(retro_audio_sample_t callback) {
    (void)callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) {
    play = callback;
}

void retro_set_input_poll(retro_input_poll_t callback) {
    (void)callback;
}

void retro_set_input_state(retro_input_state_t callback) {
    read_input = callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    first_device = port ? first_device : device;
}

unsigned retro_api_version(void) {
    return RETRO_API_VERSION;
}

void retro_init(void) {
}

void retro_get_system_info(struct retro_system_info *info) {
    *info = (struct retro_system_info){"Toy", "1.0 ", "toy|dsk"};
}

void retro_get_system_av_info(struct retro_system_av_info *info) {
    *info = av;
}

bool retro_load_game(const struct retro_game_info *game) {
    enum retro_pixel_format format =
        is_chosen("toy_format", "rgb565") ? RETRO_PIXEL_FORMAT_RGB565 : RETRO_PIXEL_FORMAT_XRGB8888;
    if (!is_chosen("toy_format", "0rgb1555"))
        ask(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &format);
    if (is_chosen("toy_picture", "turned"))
        ask(RETRO_ENVIRONMENT_SET_ROTATION, &(unsigned){1});
    if (is_chosen("toy_keyboard", "on"))
        ask(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK, &(struct retro_keyboard_callback){take_key});
    ask(RETRO_ENVIRONMENT_SET_DISK_CONTROL_INTERFACE,
        &(struct retro_disk_control_callback){open_drive, is_drive_open, current_disk, choose_disk,
                                              count_disks, replace_disk, add_disk});
    ask(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, (void *)&save_folder);
    int zoom = is_chosen("toy_picture", "doubled") ? MOST_SIDE / WIDTH : 1;
    av = (struct retro_system_av_info){{WIDTH * zoom, zoom > 1 ? MOST_SIDE : HEIGHT, MOST_SIDE,
                                        MOST_SIDE, is_chosen("toy_picture", "wide") ? 2 : 0},
                                       {60, strtod(option("toy_sound"), NULL)}};
    return add_disk() && replace_disk(0, game) && fault_on_load(option("toy_fault"), ask, game);
}

// As many a core writes its disk only now.
void retro_unload_game(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/farewell", save_folder);
    FILE *file = drive.count > 1 ? fopen(path, "we") : NULL;
    if (file) {
        fputc(drive.marks[drive.current], file);
        fclose(file);
    }
}

static void note_start(void) {
    const char *folder = "";
    char path[PATH_MAX];
    ask(RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY, (void *)&folder);
    snprintf(path, sizeof path, "%s/toy.rom", folder);
    FILE *bios = fopen(path, "re");
    battery[BIOS] = bios ? (uint8_t)fgetc(bios) : 0;
    if (bios)
        fclose(bios);
    battery[YEAR] = (uint8_t)gmtime(&(time_t){time(NULL)})->tm_year;
    battery[DEVICE] = (uint8_t)first_device;
    battery[STARTS]++;
}

static void note_devices(void) {
    for (unsigned pad = 0; pad < 4; pad++)
        for (unsigned id = 0; id < 16; id++)
            battery[PADS + 2 * pad + id / 8] |= !!read_input(pad, RETRO_DEVICE_JOYPAD, 0, id)
                                                << id % 8;
    battery[MOUSE_X] += read_input(0, RETRO_DEVICE_MOUSE, 0, RETRO_DEVICE_ID_MOUSE_X);
    battery[MOUSE_BUTTON] |= read_input(0, RETRO_DEVICE_MOUSE, 0, RETRO_DEVICE_ID_MOUSE_RIGHT);
    battery[DISK] = drive.is_open ? battery[DISK] : drive.marks[drive.current];
}

// Red, green and blue, in three bits. The top left corner is red.
static unsigned colour_at(int x, int y) {
    uint32_t noise = ((uint32_t)(x + ram.scroll) / 4 * 7919 + (uint32_t)y / 4) * 0x9e3779b1;
    return y < 8 ? (x < 8 ? 4 : 1) : (noise ^ noise >> 15) * 0x85ebca6b >> 29;
}

// Its lines have room to spare, and the bits that mean nothing are not clear.
static void draw(void) {
    static union {
        uint32_t longs[MOST_SIDE][MOST_SIDE + 3];
        uint16_t words[MOST_SIDE][2 * (MOST_SIDE + 3)];
    } pixels;
    int width = (int)av.geometry.base_width, height = (int)av.geometry.base_height;
    bool is_long = is_chosen("toy_format", "xrgb8888"), is_565 = is_chosen("toy_format", "rgb565");
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            unsigned bits = width == MOST_SIDE ? colour_at(x / 2, y / 2) : colour_at(x, y);
            unsigned red = bits >> 2, green = bits >> 1 & 1, blue = bits & 1;
            if (is_long)
                pixels.longs[y][x] = 0x55000000 | red * 0xff0000 | green * 0xff00 | blue * 0xff;
            else
                pixels.words[y][x] = blue * 0x1f | (is_565 ? red * 0xf800 | green * 0x7e0
                                                           : 0x8000 | red * 0x7c00 | green * 0x3e0);
        }
    }
    show(&pixels, is_chosen("toy_fault", "huge") ? 5000 : width, height, sizeof *pixels.longs);
}

static void sound(void) {
    for (ram.pairs += av.timing.sample_rate / av.timing.fps; ram.pairs >= 1; ram.pairs--) {
        int16_t level =
            (int16_t)(8000 * sin(ram.phase += 2 * M_PI * TONE_HZ / av.timing.sample_rate));
        play((int16_t[]){level, level}, 1);
    }
}

// It steps at half the picture's rate, and leaves out the pictures between.
void retro_run(void) {
    if (!ram.vbl)
        note_start();
    fault_on_step(option("toy_fault"), ask, save_folder, ++ram.vbl);
    if (ram.vbl == CHANGE_VBL + 1 && is_chosen("toy_picture", "changing")) {
        av = (struct retro_system_av_info){{WIDTH + 32, HEIGHT + 16, MOST_SIDE, MOST_SIDE, 2},
                                           {50, 22050}};
        ask(RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, &av);
    }
    note_devices();
    ram.scroll += ++idle_vbls == 200 || (is_a_copy() && is_chosen("toy_fault", "unsteady"));
    if (ram.vbl % 2) {
        ram.scroll += read_input(0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_RIGHT) ? 6 : 4;
        draw();
    } else {
        show(NULL, av.geometry.base_width, av.geometry.base_height, 0);
    }
    sound();
}

size_t retro_serialize_size(void) {
    return is_chosen("toy_fault", "stateless") ? 0 : sizeof ram + sizeof idle_vbls;
}

bool retro_serialize(void *data, size_t size) {
    memcpy(mempcpy(data, &ram, sizeof ram), &idle_vbls, sizeof idle_vbls);
    return size == retro_serialize_size();
}

bool retro_unserialize(const void *data, size_t size) {
    memcpy(&ram, data, sizeof ram);
    if (!is_chosen("toy_fault", "forgetful"))
        memcpy(&idle_vbls, (const char *)data + sizeof ram, sizeof idle_vbls);
    draw();
    return size == retro_serialize_size();
}

void *retro_get_memory_data(unsigned id) {
    return id == RETRO_MEMORY_SAVE_RAM     ? (void *)battery
           : id == RETRO_MEMORY_SYSTEM_RAM ? &ram
                                           : NULL;
}

size_t retro_get_memory_size(unsigned id) {
    return id == RETRO_MEMORY_SAVE_RAM ? sizeof battery : sizeof ram;
}
