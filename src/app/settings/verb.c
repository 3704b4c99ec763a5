#include "app/cli/option_table.h"
#include "app/report.h"
#include "app/settings/settings.h"
#include "app/verbs.h"
#include "base/output.h"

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

static void print_changed_keys(const Bindings *bindings) {
    Bindings usual = bindings_default(bindings->context);
    for (int action = 1; action < ACTION_COUNT; action++) {
        Phrase spelling = bindings_spelling(bindings, action);
        if (strcmp(spelling.text, bindings_spelling(&usual, action).text) != 0)
            report_line("  [%s] %s = %s", context_table[bindings->context].section,
                        action_name(action).text, spelling.text);
    }
}

static void print_changes(const Settings *settings) {
    for (const OptionId *id = play_settings; *id; id++)
        if (settings->play.given >> *id & 1)
            report_line("  [play] %s = %s", option_table[*id].name,
                        settings_value(settings, *id).text);
    for (int i = 0; i < BUFFER_COUNT(settings->packs, PackLine); i++) {
        const PackLine *pack = &BUFFER_ITEMS(settings->packs, PackLine)[i];
        report_line("  [packs] %s = %s", pack->game, pack->path);
    }
    for (int context = 0; context < CONTEXT_ALL; context++)
        print_changed_keys(&settings->keys[context]);
}

static void report(const Settings *settings, const Options *options, bool created) {
    for (int context = 0; context < CONTEXT_ALL; context++)
        settings_note_losses(settings, context);
    settings_note_stray_packs(settings, NULL);
    if (options->given & TAKES(JSON)) {
        report_json(json_pack("{so sb sb}", "file", report_text(settings->path), "exists",
                              settings->exists, "created", created));
        return;
    }
    report_line("%s", settings->path);
    if (created)
        report_note("wrote that file, with all defaults");
    else if (!settings->exists)
        report_note("that file is not there yet; 'burnish settings --create' writes it");
    else if (options->given & TAKES(CREATE))
        report_note("that file was there, and is left alone; --defaults prints a fresh one");
    print_changes(settings);
}

bool verb_settings(const Options *options, Error *error) {
    if (options->given & TAKES(DEFAULTS)) {
        if (options->given != TAKES(DEFAULTS))
            return error_set(error, ERROR_USAGE, "--defaults goes with no other option");
        settings_print_defaults(stdout);
        return true;
    }
    Settings settings;
    bool created = false;
    bool done = settings_locate(&settings, options->settings, error) &&
                (settings.path[0] ||
                 error_set(error, ERROR_USAGE, "name a file with --settings, or set HOME")) &&
                (!(options->given & TAKES(CREATE)) || create(settings.path, &created, error)) &&
                settings_load(&settings, options->settings, error);
    if (done)
        report(&settings, options, created);
    settings_free(&settings);
    return done;
}
