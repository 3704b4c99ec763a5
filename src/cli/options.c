#include "cli/options.h"

#include "cli/console.h"
#include "cli/option_table.h"
#include "tools/render/video.h"
#include "window/sound.h"

#include <popt.h>

enum { MOST_FPS = 1000 };

const Options default_options = {
    .game.listener = &console_listener,
    .picture = {{MOTION_LOOKAHEAD, LOOK_HD, ART_DEFAULT_SCALE}, .renderer = RENDERER_AUTO},
    .render = {.fps = 60, .every = 1},
    .pilot.model.camera_limit = -1,
    .volume = FULL_VOLUME,
    .mouse_speed = 100};

static bool parse_whole(const char *name, const char *text, uint32_t low, uint32_t high,
                        uint32_t *value, Error *error) {
    unsigned long long number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || number < low || number > high)
        return error_set(error, ERROR_USAGE, "%s takes a whole number from %u to %u, not '%s'",
                         name, low, high, text);
    *value = (uint32_t)number;
    return true;
}

static bool parse_choice(const OptionRow *option, const char *text, uint32_t *choice,
                         Error *error) {
    for (*choice = 0; option->choices[*choice]; ++*choice)
        if (strcasecmp(text, option->choices[*choice]) == 0)
            return true;
    return error_set(error, ERROR_USAGE, "%s takes %s, not '%s'", option->name,
                     option_choices(option).text, text);
}

// As 0:10, 1:02.5 or 1:02:03. Negative if it is none.
static double parse_time(const char *text) {
    double seconds = 0;
    for (int part = 0; part < 3 && *text >= '0' && *text <= '9'; part++) {
        size_t length = strspn(text, "0123456789");
        if (text[length] == '.')
            length += 1 + strspn(text + length + 1, "0123456789");
        double value = strtod(text, NULL);
        if ((part && value >= 60) ||
            (text[length] && (text[length] != ':' || value != floor(value))))
            break;
        seconds = 60 * seconds + value;
        if (!text[length])
            return seconds;
        text += length + 1;
    }
    return -1;
}

static bool parse_moment(const char *name, const char *text, uint32_t least, uint32_t *vbl,
                         RenderTime *time, Error *error) {
    *time = (RenderTime){strchr(text, ':') != NULL, parse_time(text)};
    return (time->is_given ? time->seconds >= 0
                           : parse_whole(name, text, least, INT32_MAX, vbl, error)) ||
           error_set(error, ERROR_USAGE,
                     "%s takes a whole number from %u to %d, or a time such as 0:10, not '%s'",
                     name, least, INT32_MAX, text);
}

bool options_parse_from(Options *options, char *text, Error *error) {
    return parse_moment("from", text, 0, &options->render.from, &options->render.from_time, error);
}

bool options_parse_to(Options *options, char *text, Error *error) {
    return parse_moment("to", text, 1, &options->render.to, &options->render.to_time, error);
}

bool options_parse_fps(Options *options, char *text, Error *error) {
    char *end;
    double fps = options->render.fps = strtod(text, &end);
    return (!*end && fps >= 1 && fps <= MOST_FPS) ||
           error_set(error, ERROR_USAGE, "fps takes a number from 1 to %d, not '%s'", MOST_FPS,
                     text);
}

bool options_parse_drops(Options *options, char *text, Error *error) {
    RenderConfig *render = &options->render;
    for (char *rest, *word = strtok_r(text, ", ", &rest); word;
         word = strtok_r(NULL, ", ", &rest)) {
        uint32_t number = 0;
        if (!parse_whole("drop", word, 0, SCENE_CAPACITY - 1, &number, error))
            return false;
        if (render->drop_count == MOST_DROPS)
            return error_set(error, ERROR_USAGE, "drop takes at most %d quads", MOST_DROPS);
        render->drops[render->drop_count++] = (int)number;
    }
    return true;
}

bool options_parse_pixel(Options *options, char *text, Error *error) {
    const char *x = strsep(&text, ",");
    uint32_t *pixel = options->inspect.pixel;
    if (!text)
        return error_set(error, ERROR_USAGE, "pixel takes X,Y");
    return parse_whole("pixel", x, 0, IMAGE_MAX_SIDE, &pixel[0], error) &&
           parse_whole("pixel", text + strspn(text, " "), 0, IMAGE_MAX_SIDE, &pixel[1], error);
}

static bool set_model(GameConfig *game, const OptionRow *option, const char *text, Error *error) {
    uint32_t choice = 0;
    if (option->choices && !parse_choice(option, text, &choice, error))
        return false;
    game->model = game->model ? game->model : json_object();
    json_t *value = option->choices ? json_string(option->choices[choice])
                    : text          ? json_string_nocheck(text)
                                    : json_true();
    return json_object_set_new(game->model, option->name, value) == 0 || error_no_memory(error);
}

bool options_set(Options *options, const OptionRow *option, const char *text, Error *error) {
    void *field = (char *)options + option->field;
    options->given[option - option_table] = true;
    if (!option->field)
        return set_model(&options->game, option, text, error);
    if (!text)
        return *(bool *)field = true;
    if (option->choices)
        return parse_choice(option, text, field, error);
    if (option->most)
        return parse_whole(option->name, text, option->least, option->most, field, error);
    char *kept = strdup(text);
    if (!kept || !buffer_append(&options->texts, &kept, sizeof kept)) {
        free(kept);
        return error_no_memory(error);
    }
    if (option->parse)
        return option->parse(options, kept, error);
    PathList *list = field;
    if (option->repeats && list->count == option->repeats)
        return error_set(error, ERROR_USAGE, "%s can be given at most %d times", option->name,
                         option->repeats);
    *(option->repeats ? &list->items[list->count++] : (const char **)field) = kept;
    return true;
}

bool options_given(const Options *options, const char *names) {
    for (const OptionRow *option = NULL; (option = option_next(option, names));)
        if (options->given[option - option_table])
            return true;
    return false;
}

Phrase options_value(const Options *options, const OptionRow *option) {
    const void *field = (const char *)options + option->field;
    if (!option->value)
        return phrase_of("%s", *(const bool *)field ? "yes" : "no");
    if (option->choices)
        return phrase_of("%s", option->choices[option->field ? *(const uint32_t *)field : 0]);
    if (option->most)
        return phrase_of("%u", *(const uint32_t *)field);
    return phrase_of("%s", *(char *const *)field ? *(char *const *)field : "");
}

static bool lacks_output(const Options *options, const Verb *verb) {
    return strstr(verb->arguments, " -o ") && !options->output;
}

static bool read_arguments(Options *options, const Verb *verb, poptContext context, Error *error) {
    int id;
    while ((id = poptGetNextOpt(context)) > 0) {
        char *text = poptGetOptArg(context);
        bool parsed = options_set(options, &option_table[id - 1], text, error);
        free(text);
        if (!parsed)
            return error_set(error, error->code, "%s%s", error->code == ERROR_USAGE ? "--" : "",
                             error->message);
    }
    if (id != -1)
        return error_set(error, ERROR_USAGE, "%s: %s", poptBadOption(context, 0), poptStrerror(id));
    const char **files = poptGetArgs(context);
    int count = 0;
    while (files && files[count])
        count++;
    if (count && !verb->reads)
        return error_set(error, ERROR_USAGE, "%s takes options alone, not '%s'", verb->name,
                         files[0]);
    if (count > 1 && !verb_takes_many_files(verb))
        return error_set(error, ERROR_USAGE, "one file at a time: '%s' is a second%s", files[1],
                         lacks_output(options, verb) ? "; to write there, put -o before it" : "");
    if (count &&
        poptDupArgv(count, files, &options->subject_count, (const char ***)&options->subjects) != 0)
        return error_no_memory(error);
    options->game.has_seed = options_given(options, "seed");
    options->game.subject = count ? options->subjects[0] : NULL;
    return true;
}

bool options_parse(Options *options, const Verb *verb, int argc, const char **argv, Error *error) {
    *options = default_options;
    struct poptOption table[MOST_OPTIONS] = {0}, *next = table;
    for (const OptionRow *option = NULL; (option = verb_next_option(verb, option));)
        *next++ = (struct poptOption){.longName = option->name,
                                      .shortName = option->letter,
                                      .argInfo = option->value ? POPT_ARG_STRING : POPT_ARG_NONE,
                                      .val = (int)(option - option_table) + 1};
    poptContext context = poptGetContext("burnish", argc, argv, table, POPT_CONTEXT_NO_EXEC);
    bool parsed = read_arguments(options, verb, context, error);
    poptFreeContext(context);
    if (!parsed || options->help)
        return parsed;
    if (options->fullscreen && options->windowed)
        return error_set(error, ERROR_USAGE, "choose one of --fullscreen and --windowed");
    bool writes_recording = verb->writes && strcmp(verb->writes, "rec") == 0;
    const char *recording = writes_recording ? options->output : options->record;
    if (recording && path_names_a_video(recording))
        return error_set(error, ERROR_USAGE,
                         "%s would be a recording, and no video: end its name in .rec, and "
                         "'burnish render' makes the video from it",
                         recording);
    if (lacks_output(options, verb))
        return error_set(error, ERROR_USAGE, "say where to write, with -o");
    return options->game.subject || !verb->needs ||
           error_set(error, ERROR_USAGE, "name %s", verb->needs);
}

void options_free(Options *options) {
    free(options->subjects);
    json_decref(options->game.model);
    for (int i = 0; i < BUFFER_COUNT(options->texts, char *); i++)
        free(BUFFER_ITEMS(options->texts, char *)[i]);
    buffer_free(&options->texts);
}
