// What a core may ask of its front end. All else is refused, and cores then do without.
#include "machine/libretro/host/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The log is only read for why a core has failed.
__attribute__((format(printf, 2, 3))) static void print_log(enum retro_log_level level,
                                                            const char *format, ...) {
    if (level < RETRO_LOG_ERROR)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

static retro_perf_tick_t read_counter(void) {
    return clock_microseconds();
}

static uint64_t list_no_features(void) {
    return 0;
}

static void ignore_counter(struct retro_perf_counter *counter) {
    (void)counter;
}

static void ignore_counters(void) {
}

static bool tell(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
        return *(bool *)data = true;
    case RETRO_ENVIRONMENT_GET_OVERSCAN:
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
    case RETRO_ENVIRONMENT_GET_FASTFORWARDING:
        *(bool *)data = false;
        return true;
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_CORE_ASSETS_DIRECTORY:
        return (*(const char **)data = mailbox->system);
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        return (*(const char **)data = mailbox->saves);
    case RETRO_ENVIRONMENT_GET_LIBRETRO_PATH:
        return (*(const char **)data = mailbox->core);
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        ((struct retro_variable *)data)->value =
            options_value(((struct retro_variable *)data)->key);
        return ((struct retro_variable *)data)->value;
    // English, and the first version of each. Every core can declare its options in that.
    case RETRO_ENVIRONMENT_GET_LANGUAGE:
    case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
    case RETRO_ENVIRONMENT_GET_DISK_CONTROL_INTERFACE_VERSION:
    case RETRO_ENVIRONMENT_GET_MESSAGE_INTERFACE_VERSION:
        *(unsigned *)data = 0;
        return true;
    case RETRO_ENVIRONMENT_GET_INPUT_MAX_USERS:
        return (*(unsigned *)data = MOST_PADS);
    case RETRO_ENVIRONMENT_GET_INPUT_DEVICE_CAPABILITIES:
        return (*(uint64_t *)data = 1 << RETRO_DEVICE_JOYPAD | 1 << RETRO_DEVICE_MOUSE |
                                    1 << RETRO_DEVICE_KEYBOARD);
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = print_log;
        return true;
    case RETRO_ENVIRONMENT_GET_PERF_INTERFACE:
        *(struct retro_perf_callback *)data = (struct retro_perf_callback){
            clock_microseconds, list_no_features, read_counter,   ignore_counter,
            ignore_counter,     ignore_counter,   ignore_counters};
        return true;
    default:
        return false;
    }
}

static bool take(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return picture_set_format(*(const enum retro_pixel_format *)data);
    case RETRO_ENVIRONMENT_SET_ROTATION:
        picture_set_rotation(*(const unsigned *)data);
        break;
    case RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO:
        core.av = *(const struct retro_system_av_info *)data;
        break;
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        core.av.geometry = *(const struct retro_game_geometry *)data;
        break;
    case RETRO_ENVIRONMENT_SET_FRAME_TIME_CALLBACK:
        core.frame_time = *(const struct retro_frame_time_callback *)data;
        break;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        options_declare(data);
        break;
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO:
        options_declare_ports(data);
        break;
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
        input_note_labels(data);
        break;
    case RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK:
        input_set_keyboard(((const struct retro_keyboard_callback *)data)->callback);
        break;
    // The one begins as the other.
    case RETRO_ENVIRONMENT_SET_DISK_CONTROL_INTERFACE:
    case RETRO_ENVIRONMENT_SET_DISK_CONTROL_EXT_INTERFACE:
        disks_set_control(data);
        break;
    case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        memory_set_map(data);
        break;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
    case RETRO_ENVIRONMENT_SET_MESSAGE_EXT:
        if (*(const char **)data)
            snprintf(turn->message, sizeof turn->message, "%s", *(const char **)data);
        break;
    case RETRO_ENVIRONMENT_SET_HW_RENDER:
        mailbox->wants_gpu = true;
        return false;
    default:
        return false;
    }
    return true;
}

bool environment_answer(unsigned command, void *data) {
    if (command == RETRO_ENVIRONMENT_SHUTDOWN)
        error_set(&turn->error, ERROR_EMULATOR, "%s has ended the game", mailbox->name);
    return command == RETRO_ENVIRONMENT_SHUTDOWN ||
           command == RETRO_ENVIRONMENT_GET_INPUT_BITMASKS ||
           (data && (tell(command, data) || take(command, data)));
}
