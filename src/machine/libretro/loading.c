#include "machine/libretro/loading.h"

#include "machine/libretro/core_info.h"
#include "machine/libretro/systems.h"

// Seconds from 1970. A run that is not played live begins in 2000, and none after 2100.
static const int64_t usual_date = 946684800, latest_date = 4102444800;

static bool explain_refusal(const LoadedCore *core, const Setup *setup, const CoreInfo *info,
                            Error *error) {
    const Host *host = &core->host;
    if (host->mailbox->wants_gpu)
        return error_set(error, ERROR_GRAPHICS,
                         "%s draws with a GPU, and Burnish needs a picture's pixels; choose its "
                         "software renderer with --core-option, or another core with --core",
                         host->name.text);
    Phrase words = MAILBOX_TEXT(worker_turn(host, core->worker)->message),
           absent = core_info_absent_firmware(info, host->mailbox->system, true);
    Phrase text = phrase_of("%s refuses %s", host->name.text, basename(setup->file.name));
    if (!words.text[0])
        words = phrase_of("%s", process_last_words(&host->process, "").text);
    if (words.text[0])
        phrase_add(&text, "; ", "it says: %.*s", (int)strcspn(words.text, "\r\n"), words.text);
    if (!absent.text[0])
        return error_set(error, ERROR_FORMAT, "%s", text.text);
    return error_set(error, ERROR_FORMAT,
                     "%s. If the game needs a BIOS, put that into %s, which lacks %s", text.text,
                     host->mailbox->system, absent.text);
}

static const json_t *find_option(const json_t *options, const char *wanted) {
    const char *name;
    const json_t *option;
    json_object_foreach((json_t *)options, name, option) {
        if (strcasecmp(name, wanted) == 0)
            return option;
    }
    return NULL;
}

static bool check_option(const LoadedCore *core, const char *name, const char *wish, Error *error) {
    const json_t *option = find_option(core->options, name), *value;
    const char *in_force = json_text_at(option, "value");
    if (!in_force)
        return error_set(error, ERROR_USAGE,
                         "%s has no option '%s'; 'burnish cores GAME' lists those that it has",
                         core->host.name.text, name);
    Phrase values = {0};
    size_t at;
    json_array_foreach(json_object_get(option, "values"), at, value) {
        phrase_add(&values, ", ", "'%s'", json_is_string(value) ? json_string_value(value) : "");
    }
    return strcasecmp(in_force, wish) == 0 ||
           error_set(error, ERROR_USAGE, "the option %s takes %s, not '%s'", name, values.text,
                     wish);
}

// A stored or remembered option that the core no longer has is no slip of the user's.
static bool check_options(const LoadedCore *core, const Setup *setup, Error *error) {
    const char *name;
    const json_t *wish;
    if (!setup->cores.options.count && !setup->cores.usual_options)
        return true;
    json_object_foreach(json_object_get(setup->model, "core_options"), name, wish) {
        if (!json_equal(wish, find_option(setup->chosen, name)) &&
            !check_option(core, name, json_is_string(wish) ? json_string_value(wish) : "", error))
            return false;
    }
    return true;
}

static void tell_of_lacks(const LoadedCore *core, const CoreInfo *info) {
    const Host *host = &core->host;
    Phrase absent = core_info_absent_firmware(info, host->mailbox->system, false);
    if (absent.text[0])
        tell_alert(host->listener, "%s may need a BIOS that %s lacks: %s", host->name.text,
                   host->mailbox->system, absent.text);
    if (host->mailbox->wants_gpu)
        tell_note(host->listener,
                  "%s asked for a GPU and got none, since Burnish needs a picture's pixels",
                  host->name.text);
}

static bool load(LoadedCore *core, const Setup *setup, const CoreInfo *info, Error *error) {
    Mailbox *mailbox = core->host.mailbox;
    int64_t date = json_integer_value(json_object_get(setup->model, "date"));
    mailbox->date = date > 0 && date < latest_date ? date : usual_date;
    json_dumpb(json_object_get(setup->model, "core_options"), mailbox->options,
               sizeof mailbox->options - 1, JSON_COMPACT);
    if (!core_info_system_folder(info, mailbox->system, error))
        return false;
    Answer answer = worker_ask(&core->host, core->worker, REQUEST_LOAD, error);
    if ((answer == ANSWER_REFUSED && error->code == ERROR_FORMAT) ||
        (answer != ANSWER_DONE && mailbox->wants_gpu))
        return explain_refusal(core, setup, info, error);
    if (answer != ANSWER_DONE)
        return error_set(error, error->code, "%s cannot be loaded: %s", setup->file.name,
                         error->message);
    const System *system = system_of_file(setup->file.name);
    core->is_computer = system ? system->is_computer : mailbox->has_keyboard;
    core->options =
        json_loadb(mailbox->options, strnlen(mailbox->options, sizeof mailbox->options), 0, NULL);
    return check_options(core, setup, error);
}

static bool import(LoadedCore *core, Span state, Error *error) {
    Mailbox *mailbox = core->host.mailbox;
    mailbox->block_size = state.left < LARGEST_BLOCK ? state.left : LARGEST_BLOCK;
    memcpy(mailbox->block, state.next, mailbox->block_size);
    return worker_ask(&core->host, core->worker, REQUEST_IMPORT, error) == ANSWER_DONE;
}

bool core_load_game(LoadedCore *core, const Setup *setup, const Buffer *state, Error *error) {
    Span rest = state ? (Span){state->bytes, state->size} : (Span){0};
    json_t *saves = state ? saves_get(&rest) : json_incref(setup->saves);
    CoreInfo info = core_info_read(setup->core);
    bool done = (!state || saves_check(saves, "the saved state", error)) &&
                (core->worker = host_start(&core->host, setup->core, setup->listener, error)) &&
                core_storage_open(&core->storage, &setup->file, saves, core->host.mailbox, error) &&
                load(core, setup, &info, error) && (!state || import(core, rest, error));
    if (done && !state)
        tell_of_lacks(core, &info);
    core_info_free(&info);
    json_decref(saves);
    return done;
}

void core_unload(LoadedCore *core) {
    worker_release(core->worker);
    host_stop(&core->host);
    core_storage_close(&core->storage);
    json_decref(core->options);
    *core = (LoadedCore){0};
}
