// Reads the file of settings. docs/settings.md describes it.
#include "base/numbers.h"
#include "cli/option_table.h"
#include "cli/settings.h"

#include <ini.h>
#include <stdlib.h>
#include <strings.h>

enum { LARGEST_FILE = 1 << 16 };

typedef struct {
    Settings *settings;
    const char *rest; // of the file
    int line;
    // A section for one context wins over [keys] wherever it stands, so keys are bound at the end.
    Buffer rules;
    int line_of_option[MOST_OPTIONS];
    Error *error;
    bool failed;
} Reader;

typedef struct {
    Context context;
    Action action;
    Triggers triggers;
    int line;
} Rule;

// Hands inih a line without its indent, which it would take for a continuation, and without its
// comment, so that only what matters counts against its limit.
static char *next_line(char *line, int room, void *context) {
    Reader *reader = context;
    if (reader->failed || !*reader->rest)
        return NULL;
    reader->line++;
    const char *start = reader->rest + strspn(reader->rest, " \t");
    const char *end = start + strcspn(start, "\r\n");
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != 0);
    int length = 0;
    for (const char *c = start; c < end; c++) {
        if (strchr("#;", *c) && (c == start || strchr(" \t", c[-1])))
            break;
        length = strchr(" \t", *c) ? length : (int)(c + 1 - start);
    }
    if (length >= room)
        reader->failed = !error_set(reader->error, ERROR_LIMIT,
                                    "a line has at most %d bytes before its comment", room - 1);
    else if (memmem(start, (size_t)length, "\xc2\xa0", 2))
        reader->failed = !error_set(reader->error, ERROR_FORMAT,
                                    "this has a no-break space; type a plain one in its place");
    else if (*start == '[' && start[length - 1] != ']')
        reader->failed = !error_set(reader->error, ERROR_FORMAT,
                                    "a section is a name in square brackets, alone on its line");
    snprintf(line, (size_t)room, "%.*s", length, start);
    return reader->failed ? NULL : line;
}

static bool take_version(const char *name, const char *value, Error *error) {
    if (strcasecmp(name, "version") != 0)
        return error_set(error, ERROR_FORMAT, "%s belongs under a section, such as [play]", name);
    return strcmp(value, phrase_of("%d", SETTINGS_VERSION).text) == 0 ||
           error_set(error, ERROR_FORMAT, "the file is of version %s, and this Burnish reads %d",
                     value, SETTINGS_VERSION);
}

// "~/" is the home, and a relative path starts from the file's own folder.
static bool take_path(const Reader *reader, const char *value, char **path, Error *error) {
    const char *file = reader->settings->path, *home = getenv("HOME");
    bool at_home = home && strncmp(value, "~/", 2) == 0;
    const char *folder = at_home ? home : file;
    int length = at_home ? (int)strlen(home) : *value == '/' ? 0 : (int)(basename(file) - file);
    if (asprintf(path, "%.*s%s", length, folder, value + at_home) >= 0)
        return true;
    *path = NULL;
    return error_no_memory(error);
}

static bool take_switch(const char *name, const char *value, bool *is_on, Error *error) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(value, words[i]) == 0) {
            *is_on = i % 2;
            return true;
        }
    }
    return error_set(error, ERROR_FORMAT, "%s takes yes or no, not '%s'", name, value);
}

static bool take_option(Reader *reader, const char *name, const char *value, Error *error) {
    Settings *settings = reader->settings;
    Phrase known = {0};
    int at = 0;
    for (; play_settings[at] && strcasecmp(name, play_settings[at]) != 0; at++)
        phrase_add(&known, ", ", "%s", play_settings[at]);
    if (!play_settings[at])
        return error_set(error, ERROR_FORMAT, "[play] has no '%s', but: %s", name, known.text);
    if (reader->line_of_option[at])
        return error_set(error, ERROR_FORMAT, "line %d has set %s already",
                         reader->line_of_option[at], name);
    reader->line_of_option[at] = reader->line;
    const OptionRow *option = option_next(NULL, name);
    settings->play.given[option - option_table] = true;
    if (!option->value)
        return take_switch(name, value, (bool *)((char *)&settings->play + option->field), error);
    if (!option->files)
        return options_set(&settings->play, option, value, error);
    char *path = NULL;
    bool done =
        strcasecmp(value, "none") == 0 || (take_path(reader, value, &path, error) &&
                                           options_set(&settings->play, option, path, error));
    free(path);
    return done;
}

static bool take_pack(Reader *reader, const char *game, const char *value, Error *error) {
    PackLine *pack = buffer_extend(&reader->settings->packs, sizeof *pack);
    if (!pack)
        return error_no_memory(error);
    *pack = (PackLine){.line = reader->line};
    if (snprintf(pack->game, sizeof pack->game, "%s", game) >= (int)sizeof pack->game)
        return error_set(error, ERROR_LIMIT, "name a game with so long a name by its fingerprint");
    return take_path(reader, value, &pack->path, error);
}

// Names are kept in lower case. The object is made if it is NULL.
static bool put_once(json_t **object, const char *name, const char *value, Error *error) {
    Phrase key = phrase_in_lower_case(name);
    *object = *object ? *object : json_object();
    if (json_object_get(*object, key.text))
        return error_set(error, ERROR_FORMAT, "an earlier line has set %s already", name);
    return json_object_set_new_nocheck(*object, key.text, json_string_nocheck(value)) == 0 ||
           error_no_memory(error);
}

static bool take_core(Reader *reader, const char *ending, const char *core, Error *error) {
    char *path = NULL;
    bool done =
        (!names_a_library(core) || take_path(reader, core, &path, error)) &&
        put_once(&reader->settings->cores, ending + (*ending == '.'), path ? path : core, error);
    free(path);
    return done;
}

static bool take_core_option(Settings *settings, const char *core, const char *name,
                             const char *value, Error *error) {
    Phrase key = phrase_in_lower_case(core);
    settings->core_options = settings->core_options ? settings->core_options : json_object();
    json_t *options = json_incref(json_object_get(settings->core_options, key.text));
    bool done = put_once(&options, name, value, error);
    return json_object_set_new_nocheck(settings->core_options, key.text, options) == 0
               ? done
               : error_no_memory(error);
}

static bool take_rule(Reader *reader, Context context, const char *name, const char *value,
                      Error *error) {
    Rule rule = {context, action_named(name), .line = reader->line};
    if (!rule.action || !action_is_in(rule.action, context)) {
        Phrase known = {0};
        for (int action = 1; action < ACTION_COUNT; action++)
            if (!action_is_key(action) && action_is_in(action, context))
                phrase_add(&known, " ", "%s", action_name(action).text);
        return error_set(error, ERROR_FORMAT, "[%s] has no action '%s', but: %s%s",
                         context_section(context).text, name, known.text,
                         action_is_in(ACTION_KEY, context) ? " key.NAME" : "");
    }
    for (int i = 0; i < BUFFER_COUNT(reader->rules, Rule); i++) {
        const Rule *old = &BUFFER_ITEMS(reader->rules, Rule)[i];
        if (old->context == context && old->action == rule.action)
            return error_set(error, ERROR_FORMAT,
                             "line %d has bound %s already; put all its keys there, with commas",
                             old->line, name);
    }
    return triggers_parse(&rule.triggers, value, error) &&
           (buffer_append(&reader->rules, &rule, sizeof rule) || error_no_memory(error));
}

static bool take_line(Reader *reader, const char *section, const char *name, const char *value,
                      Error *error) {
    if (!*value)
        return error_set(error, ERROR_FORMAT, "%s has no value", name);
    if (!*section)
        return take_version(name, value, error);
    if (strcasecmp(section, "play") == 0)
        return take_option(reader, name, value, error);
    if (strcasecmp(section, "packs") == 0)
        return take_pack(reader, name, value, error);
    if (strcasecmp(section, "cores") == 0)
        return take_core(reader, name, value, error);
    if (strncasecmp(section, "core.", strlen("core.")) == 0)
        return take_core_option(reader->settings, section + strlen("core."), name, value, error);
    Phrase known = phrase_of("[play] [packs] [cores] [core.NAME]");
    for (int context = 0; context <= CONTEXT_ALL; context++) {
        if (strcasecmp(section, context_section(context).text) == 0)
            return take_rule(reader, context, name, value, error);
        phrase_add(&known, " ", "[%s]", context_section(context).text);
    }
    return error_set(error, ERROR_FORMAT, "this is under [%s], and the sections are: %s", section,
                     known.text);
}

static int on_line(void *context, const char *section, const char *name, const char *value) {
    Reader *reader = context;
    int length = (int)strlen(value);
    bool is_quoted = length > 1 && *value == '"' && value[length - 1] == '"';
    Phrase bare = phrase_of("%.*s", length - 2 * is_quoted, value + is_quoted);
    reader->failed = !take_line(reader, section, name, bare.text, reader->error);
    return true;
}

static bool bind_rules(Reader *reader, Bindings *bindings, Context context) {
    for (int i = 0; i < BUFFER_COUNT(reader->rules, Rule); i++) {
        const Rule *rule = &BUFFER_ITEMS(reader->rules, Rule)[i];
        reader->line = rule->line;
        if (rule->context == context && action_is_in(rule->action, bindings->context) &&
            !bindings_bind(bindings, rule->action, &rule->triggers, rule->line, reader->error))
            return false;
    }
    return true;
}

static bool parse(Reader *reader) {
    int garbled = ini_parse_stream(next_line, reader, on_line, reader);
    if (garbled) {
        reader->line = garbled;
        return error_set(reader->error, ERROR_FORMAT,
                         "this is not 'name = value', a [section] or a # comment");
    }
    for (int context = 0; !reader->failed && context < CONTEXT_ALL; context++) {
        Bindings *bindings = &reader->settings->keys[context];
        reader->failed = !bind_rules(reader, bindings, CONTEXT_ALL) ||
                         !bind_rules(reader, bindings, context) ||
                         !bindings_settle(bindings, &reader->line, reader->error);
    }
    return !reader->failed;
}

bool settings_read(Settings *settings, Error *error) {
    Buffer file = {0};
    if (!file_read(settings->path, LARGEST_FILE, &file, error))
        return false;
    Reader reader = {settings, (const char *)file.bytes, .error = error};
    bool is_text = strlen(reader.rest) == file.size;
    reader.rest += byte_order_mark_size(reader.rest);
    bool done = is_text && parse(&reader);
    if (!is_text)
        error_set(error, ERROR_FORMAT, "%s is not plain text: save it as UTF-8", settings->path);
    else if (!done)
        error_set(error, error->code == ERROR_USAGE ? ERROR_FORMAT : error->code, "%s:%d: %s",
                  settings->path, reader.line, error->message);
    buffer_free(&reader.rules);
    buffer_free(&file);
    return done;
}
