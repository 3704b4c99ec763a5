#include "base/output.h"
#include "cli/console.h"
#include "cli/option_table.h"
#include "cli/settings.h"
#include "cli/verb_table.h"

#include <sys/stat.h>

// Whatever has the name already is left alone, even a link that leads nowhere.
static bool create(const char *path, bool *created, Error *error) {
    // The XDG specification wants the folders private.
    mode_t mask = umask(0077);
    bool has_folder = folder_make_for(path, error);
    umask(mask);
    if (!has_folder)
        return false;
    static const OutputKind kind = {"there already"};
    Output file;
    if (lstat(path, &(struct stat){0}) == 0)
        return true;
    if (!output_open(&file, path, &kind, error))
        return false;
    settings_print_defaults(file.stream);
    return *created = output_commit(&file, error);
}

static void print_changed_keys(const Bindings *bindings, Report *report) {
    Bindings usual = bindings_default(bindings->context);
    for (int action = 1; action < ACTION_COUNT; action++) {
        Phrase spelling = bindings_spelling(bindings, action);
        if (strcmp(spelling.text, bindings_spelling(&usual, action).text) != 0)
            fprintf(report->text, "  [%s] %s = %s\n", context_section(bindings->context).text,
                    action_name(action).text, spelling.text);
    }
}

static void print_section(const char *section, json_t *lines, Report *report) {
    const char *name;
    json_t *value;
    json_object_foreach(lines, name, value) {
        fprintf(report->text, "  [%s] %s = %s\n", section, name, json_string_value(value));
    }
}

static void print_changes(const Settings *settings, Report *report) {
    for (const char *const *name = play_settings; *name; name++)
        if (options_given(&settings->play, *name))
            fprintf(report->text, "  [play] %s = %s\n", *name,
                    options_value(&settings->play, option_next(NULL, *name)).text);
    for (int i = 0; i < BUFFER_COUNT(settings->packs, PackLine); i++) {
        const PackLine *pack = &BUFFER_ITEMS(settings->packs, PackLine)[i];
        fprintf(report->text, "  [packs] %s = %s\n", pack->game, pack->path);
    }
    print_section("cores", settings->cores, report);
    const char *core;
    json_t *options;
    json_object_foreach(settings->core_options, core, options) {
        print_section(phrase_of("core.%s", core).text, options, report);
    }
    for (int context = 0; context < CONTEXT_ALL; context++)
        print_changed_keys(&settings->keys[context], report);
}

static void tell(const Settings *settings, const Options *options, bool created, Report *report) {
    for (int context = 0; context < CONTEXT_ALL; context++)
        settings_note_losses(settings, context);
    settings_note_stray_packs(settings, NULL);
    report->json = json_pack("{so sb sb}", "file", json_of_text(settings->path), "exists",
                             settings->exists, "created", created);
    if (options->json)
        return;
    fprintf(report->text, "%s\n", settings->path);
    if (created)
        console_note("wrote that file, with all defaults");
    else if (!settings->exists)
        console_note("that file is not there yet; 'burnish settings --create' writes it");
    else if (options->create)
        console_note("that file was there, and is left alone; --defaults prints a fresh one");
    print_changes(settings, report);
    Preferences preferences = settings_preferences(settings, &default_options);
    Error error;
    if (!choices_open(&preferences.choices, true, &error))
        console_note("%s", error.message);
    preferences_print_choices(&preferences, report->text);
    store_close(&preferences.choices);
}

bool verb_settings(Options *options, Report *report, Error *error) {
    if (options->defaults) {
        if (options_given(options, "settings create json"))
            return error_set(error, ERROR_USAGE, "--defaults goes with no other option");
        settings_print_defaults(stdout);
        return true;
    }
    Settings settings;
    bool created = false;
    bool done = settings_locate(&settings, options->settings, error) &&
                (settings.path[0] ||
                 error_set(error, ERROR_USAGE, "name a file with --settings, or set HOME")) &&
                (!options->create || create(settings.path, &created, error)) &&
                settings_load(&settings, options->settings, error);
    if (done)
        tell(&settings, options, created, report);
    settings_free(&settings);
    return done;
}
