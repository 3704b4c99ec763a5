// A core's life, from its library to its states.
#include "machine/libretro/host/host.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SLOWEST_RATE = 10, USUAL_RATE = 60, FASTEST_RATE = 250 }; // pictures a second

// A state begins with this.
typedef struct {
    uint32_t size; // its own
    char core[sizeof mailbox->name];
    Carried carried;
    Input next;
    bool is_of_present;
    uint64_t ram_hash; // after the last step
} StateHead;

Core core;
Carried carried;

static StateHead resumed; // its size is 0 unless the next step is the one that it was made for
static uint64_t ram_hash;

static bool refuse_library(const char *reason) {
    return error_set(&turn->error, ERROR_FORMAT,
                     "%s is not a libretro core that can be used here: %s", mailbox->core, reason);
}

static bool find_function(void *library, const char *name, void *function) {
    void *found = dlsym(library, name);
    memcpy(function, &found, sizeof found);
    return found || error_set(&turn->error, ERROR_FORMAT, "%s is not a libretro core: it has no %s",
                              mailbox->core, name);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

bool core_open(void) {
    void *library = dlopen(mailbox->core, RTLD_LAZY);
    if (!library) {
        const char *reason = dlerror();
        size_t length = strlen(mailbox->core);
        return refuse_library(strncmp(reason, mailbox->core, length)
                                  ? reason
                                  : reason + length + strspn(reason + length, ": "));
    }
    bool is_whole = true;
#define FIND(name) is_whole = is_whole && find_function(library, "retro_" #name, &core.name);
    EACH_CORE_FUNCTION(FIND)
    if (!is_whole)
        return false;
    if (core.api_version() != RETRO_API_VERSION)
        return refuse_library("it is for another version of the interface");
    core.get_system_info(&core.info);
    snprintf(mailbox->name, sizeof mailbox->name, "%s", or_empty(core.info.library_name));
    const char *version = or_empty(core.info.library_version);
    version += strspn(version, " ");
    int length = (int)strlen(version);
    while (length && version[length - 1] == ' ')
        length--;
    snprintf(mailbox->version, sizeof mailbox->version, "%.*s", length, version);
    snprintf(mailbox->endings, sizeof mailbox->endings, "%s", or_empty(core.info.valid_extensions));
    return true;
}

bool core_read_file(int number, struct retro_game_info *file) {
    *file = (struct retro_game_info){mailbox->files[number]};
    if (core.info.need_fullpath)
        return true;
    int opened = open(file->path, O_RDONLY);
    file->size = opened < 0 ? 0 : lseek(opened, 0, SEEK_END);
    file->data = opened < 0
                     ? MAP_FAILED
                     : mmap(NULL, file->size, PROT_READ | PROT_WRITE, MAP_PRIVATE, opened, 0);
    bool done = file->data != MAP_FAILED ||
                error_set(&turn->error, ERROR_FILE, "cannot read %s: %m", file->path);
    if (opened >= 0)
        close(opened);
    return done;
}

static void ignore_poll(void) {
}

bool core_load(void) {
    struct retro_game_info game;
    if (chdir(mailbox->home) != 0)
        return error_set(&turn->error, ERROR_FILE, "cannot work in %s: %m", mailbox->home);
    setenv("HOME", mailbox->home, true);
    setenv("TMPDIR", mailbox->home, true);
    confine_to_own_files();
    options_read_wishes();
    core.set_environment(environment_answer);
    core.init();
    core.set_video_refresh(picture_take);
    core.set_audio_sample(sound_take_pair);
    core.set_audio_sample_batch(sound_take);
    core.set_input_poll(ignore_poll);
    core.set_input_state(input_read);
    if (!core_read_file(0, &game))
        return false;
    if (!core.load_game(&game))
        return error_set(&turn->error, ERROR_FORMAT, "refused");
    core.get_system_av_info(&core.av);
    options_plug_in();
    battery_load();
    battery_report();
    options_report();
    return true;
}

static double vbl_length(void) {
    double rate = core.av.timing.fps;
    return 1 / (rate > 0 ? clamp(rate, SLOWEST_RATE, FASTEST_RATE) : USUAL_RATE);
}

static void run(const Input *input, bool is_heard) {
    disks_follow(input->disk);
    input_set(input);
    if (core.frame_time.callback)
        core.frame_time.callback(core.frame_time.reference);
    core.run();
    carried.vbl++;
    carried.time += vbl_length();
    sound_report(vbl_length(), is_heard);
}

bool core_step(bool is_tentative) {
    Input input = resumed.size ? resumed.next : turn->input;
    turn->sound_pairs = 0;
    if (!resumed.is_of_present)
        run(&input, !is_tentative);
    picture_report();
    turn->vbl = carried.vbl;
    turn->time = carried.time;
    turn->ram_hash = ram_hash = resumed.is_of_present ? resumed.ram_hash : memory_hash();
    turn->has_changed_battery = !is_tentative && battery_report();
    resumed = (StateHead){0};
    return !turn->error.code;
}

// A core that cannot save gives an empty state.
void core_export(bool of_present) {
    StateHead head;
    memset(&head, 0, sizeof head);
    head.size = sizeof head;
    memcpy(head.core, mailbox->name, sizeof head.core);
    head.carried = carried;
    head.next = turn->input;
    head.is_of_present = of_present;
    head.ram_hash = ram_hash;
    memcpy(mailbox->block, &head, sizeof head);
    size_t size = core.serialize_size();
    bool fits = size && size <= LARGEST_BLOCK - sizeof head;
    if (fits)
        memset(mailbox->block + sizeof head, 0, size);
    mailbox->block_size =
        fits && core.serialize(mailbox->block + sizeof head, size) ? sizeof head + size : 0;
}

static bool is_sound(const StateHead *head) {
    return mailbox->block_size > sizeof *head && head->size == sizeof *head &&
           !strncmp(head->core, mailbox->name, sizeof head->core) && head->carried.time >= 0 &&
           head->carried.time <= head->carried.vbl && head->carried.disk >= 0 &&
           head->carried.disk < mailbox->file_count && head->next.disk <= mailbox->file_count;
}

bool core_import(void) {
    StateHead head;
    memcpy(&head, mailbox->block, sizeof head);
    if (is_sound(&head)) {
        // Some cores set themselves up only in their first step, and keep what is held in their own
        // way.
        run(&(Input){0}, false);
        input_set(&head.carried.held);
        carried = head.carried;
        disks_restore();
        battery_load();
        if (core.unserialize(mailbox->block + sizeof head, mailbox->block_size - sizeof head))
            resumed = head;
    }
    battery_report();
    return resumed.size ||
           error_set(&turn->error, ERROR_EMULATOR, "%s cannot take this state", mailbox->name);
}
