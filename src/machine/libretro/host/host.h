// The program that runs one core. A core's callbacks bring no context, so its state is global. A
// copy of the process is a snapshot of all of it.
#pragma once

#include "base/numbers.h"
#include "machine/libretro/protocol.h"

#include <libretro.h>

// clang-format off
#define EACH_CORE_FUNCTION(X) \
    X(api_version) X(get_system_info) X(get_system_av_info) X(set_environment) X(set_video_refresh) \
    X(set_audio_sample) X(set_audio_sample_batch) X(set_input_poll) X(set_input_state) \
    X(set_controller_port_device) X(init) X(load_game) X(run) X(unload_game) X(serialize_size) \
    X(serialize) X(unserialize) X(get_memory_data) X(get_memory_size)
// clang-format on

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a name that is declared takes none
#define DECLARE(name) __typeof__(retro_##name) *name;
    EACH_CORE_FUNCTION(DECLARE)
#undef DECLARE
    struct retro_system_info info;
    struct retro_system_av_info av;
    struct retro_frame_time_callback frame_time;
} Core;

// What a state holds beside the core's own.
typedef struct {
    uint32_t vbl;
    double time;
    uint64_t looks_at_clock;
    Input held;
    int disk, vbls_until_insertion; // the first counts from 0
} Carried;

extern Mailbox *mailbox;
extern Turn *turn; // of the request that is served
extern Core core;
extern Carried carried;

// Each that returns false has set the turn's error.

// core.c
bool core_open(void);
bool core_load(void);
bool core_step(bool is_tentative);
void core_export(bool of_present);
bool core_import(void);
// The file as the core wants it. It lasts as long as the process.
bool core_read_file(int number, struct retro_game_info *file);

// environment.c
bool environment_answer(unsigned command, void *data);

// options.c
void options_read_wishes(void);
void options_declare(const struct retro_variable *variables);
void options_declare_ports(const struct retro_controller_info *ports);
const char *options_value(const char *name);
void options_plug_in(void);
void options_report(void);

// picture.c
bool picture_set_format(enum retro_pixel_format format);
void picture_set_rotation(unsigned quarter_turns);
void picture_take(const void *pixels, unsigned width, unsigned height, size_t pitch);
void picture_report(void);

// sound.c
size_t sound_take(const int16_t *samples, size_t pairs);
void sound_take_pair(int16_t left, int16_t right);
void sound_report(double seconds, bool is_heard);

// input.c
void input_set_keyboard(retro_keyboard_event_t callback);
void input_note_labels(const struct retro_input_descriptor *labels);
void input_set(const Input *input);
int16_t input_read(unsigned port, unsigned device, unsigned index, unsigned id);

// disks.c
void disks_set_control(const struct retro_disk_control_callback *control);
// `disk` is as in an Input.
void disks_follow(int disk);
// Makes the drive as `carried` has it.
void disks_restore(void);

// memory.c
void memory_set_map(const struct retro_memory_map *map);
uint64_t memory_hash(void); // after picture_report
void memory_report(void);
// From the mailbox into the core.
void battery_load(void);
// The other way. Returns whether that has changed anything.
bool battery_report(void);

// clock.c
retro_time_t clock_microseconds(void);

// confine.c. It does nothing on a kernel without Landlock.
void confine_to_own_files(void);

// copy.c
// From now on a write to a file waits for a word on the descriptor that this returns; -1 if the
// system cannot do that.
int guard_files(void);
// Returns what fork does.
pid_t copy_process(void);
