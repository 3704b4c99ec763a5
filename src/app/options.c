#include "app/options.h"

#include "app/cli/option_table.h"
#include "app/video.h"
#include "base/file.h"
#include "render/renderer.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_FPS = 1000 };

static const char *const look_names[LOOK_COUNT] = {"emulator", "original", "hd"};

const char *look_name(Look look) {
    return look_names[look];
}

static bool parse_whole(OptionId id, const char *text, uint32_t low, uint32_t high, uint32_t *value,
                        Error *error) {
    unsigned long long number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || number < low || number > high)
        return error_set(error, ERROR_USAGE, "%s takes a whole number from %u to %u, not '%s'",
                         option_table[id].name, low, high, text);
    *value = (uint32_t)number;
    return true;
}

static void choose(Options *options, OptionId id, int choice) {
    if (id == OPTION_MOTION)
        options->motion = choice;
    else if (id == OPTION_ART)
        options->look = choice;
    else if (id == OPTION_MACHINE)
        options->ste = choice;
    else if (id == OPTION_PLAYER)
        options->player = choice;
    else if (id == OPTION_RENDERER)
        options->renderer = choice;
}

static bool parse_choice(Options *options, OptionId id, const char *text, Error *error) {
    for (int i = 0; option_choice(id, i); i++) {
        if (strcasecmp(text, option_choice(id, i)) == 0) {
            choose(options, id, i);
            return true;
        }
    }
    return error_set(error, ERROR_USAGE, "%s takes %s, not '%s'", option_table[id].name,
                     option_choices(id).text, text);
}

static bool parse_fps(Options *options, const char *text, Error *error) {
    char *end;
    options->fps = strtod(text, &end);
    return (!*end && options->fps >= 1 && options->fps <= MOST_FPS) ||
           error_set(error, ERROR_USAGE, "fps takes a number from 1 to %d, not '%s'", MOST_FPS,
                     text);
}

static bool parse_drops(Options *options, char *text, Error *error) {
    for (char *rest, *word = strtok_r(text, ", ", &rest); word;
         word = strtok_r(NULL, ", ", &rest)) {
        uint32_t number = 0;
        if (!parse_whole(OPTION_DROP, word, 0, SCENE_CAPACITY - 1, &number, error))
            return false;
        if (options->drop_count == MOST_DROPS)
            return error_set(error, ERROR_USAGE, "drop takes at most %d quads", MOST_DROPS);
        options->drops[options->drop_count++] = (int)number;
    }
    return true;
}

static bool parse_pixel(Options *options, char *text, Error *error) {
    const char *x = strsep(&text, ",");
    if (!text)
        return error_set(error, ERROR_USAGE, "pixel takes X,Y");
    return parse_whole(OPTION_PIXEL, x, 0, IMAGE_MAX_SIDE, &options->pixel[0], error) &&
           parse_whole(OPTION_PIXEL, text + strspn(text, " "), 0, IMAGE_MAX_SIDE,
                       &options->pixel[1], error);
}

// NULL for an option whose value is not plain text.
static char **text_field(Options *options, OptionId id) {
    char **fields[OPTION_COUNT] = {[OPTION_OUTPUT] = &options->output,
                                   [OPTION_TOS] = &options->tos,
                                   [OPTION_PROFILE] = &options->profile,
                                   [OPTION_INPUTS] = &options->inputs,
                                   [OPTION_RECORD] = &options->record,
                                   [OPTION_WITH] = &options->with,
                                   [OPTION_IMPORT] = &options->import,
                                   [OPTION_RECORDING] = &options->recording,
                                   [OPTION_CHECKPOINTS] = &options->checkpoints,
                                   [OPTION_GAME] = &options->game,
                                   [OPTION_COVERAGE] = &options->coverage,
                                   [OPTION_MAP] = &options->map,
                                   [OPTION_SETTINGS] = &options->settings,
                                   [OPTION_SAVES] = &options->saves,
                                   [OPTION_EXPORT] = &options->export};
    return fields[id];
}

static bool keep_text(char **field, const char *text, Error *error) {
    free(*field);
    *field = strdup(text);
    return *field || error_no_memory(error);
}

bool options_set(Options *options, OptionId id, char *text, Error *error) {
    if (text_field(options, id))
        return keep_text(text_field(options, id), text, error);
    switch (id) {
    case OPTION_FRAME:
        return parse_whole(id, text, 0, INT32_MAX, &options->frame, error);
    case OPTION_RESTORE:
        return parse_whole(id, text, 1, INT32_MAX, &options->restore, error);
    case OPTION_DIFF:
        return parse_whole(id, text, 0, INT32_MAX, &options->diff, error);
    case OPTION_CAMERA_LIMIT:
        return parse_whole(id, text, 0, INT16_MAX, &options->camera_limit, error);
    case OPTION_PIXEL:
        return parse_pixel(options, text, error);
    case OPTION_PACK:
        if (options->pack_count == MOST_PACKS)
            return error_set(error, ERROR_USAGE, "pack can be given at most %d times", MOST_PACKS);
        return keep_text(&options->packs[options->pack_count++], text, error);
    case OPTION_DISK:
        if (options->disk_count == MOST_DISKS)
            return error_set(error, ERROR_USAGE,
                             "disk is given too often: a game has at most %d disks", MOST_DISKS);
        return keep_text(&options->disks[options->disk_count++], text, error);
    case OPTION_SEED:
        return parse_whole(id, text, 0, UINT32_MAX, &options->seed, error);
    case OPTION_VBLS:
        return parse_whole(id, text, 1, INT32_MAX, &options->vbls, error);
    case OPTION_FROM:
        return parse_whole(id, text, 0, INT32_MAX, &options->from, error);
    case OPTION_TO:
        return parse_whole(id, text, 1, INT32_MAX, &options->to, error);
    case OPTION_EVERY:
        return parse_whole(id, text, 1, INT32_MAX, &options->every, error);
    case OPTION_SCALE:
        return parse_whole(id, text, 1, RENDER_MAX_SCALE, &options->scale, error);
    case OPTION_VOLUME:
        return parse_whole(id, text, 0, FULL_VOLUME, &options->volume, error);
    case OPTION_FPS:
        return parse_fps(options, text, error);
    case OPTION_DROP:
        return parse_drops(options, text, error);
    default:
        return parse_choice(options, id, text, error);
    }
}

static bool lacks_output(const Options *options, const Verb *verb) {
    return strstr(verb->arguments, " -o ") && !options->output;
}

static bool read_arguments(Options *options, const Verb *verb, poptContext context, Error *error) {
    int id;
    while ((id = poptGetNextOpt(context)) > 0) {
        options->given |= UINT64_C(1) << id;
        char *text = poptGetOptArg(context);
        bool parsed = !option_table[id].value || options_set(options, id, text, error);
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
    options->subject = count ? options->subjects[0] : NULL;
    return true;
}

Options options_default(void) {
    Options options = {.every = 1, .scale = ART_DEFAULT_SCALE, .fps = 60, .volume = FULL_VOLUME};
    for (int id = 1; id < OPTION_COUNT; id++)
        choose(&options, id, option_table[id].usual);
    return options;
}

bool options_parse(Options *options, const Verb *verb, int argc, const char **argv, Error *error) {
    *options = options_default();
    struct poptOption table[OPTION_COUNT] = {0}, *next = table;
    for (OptionId id = 0; (id = verb_next_option(verb, id));)
        *next++ =
            (struct poptOption){.longName = option_table[id].name,
                                .shortName = option_table[id].letter,
                                .argInfo = option_table[id].value ? POPT_ARG_STRING : POPT_ARG_NONE,
                                .val = (int)id};
    poptContext context = poptGetContext("burnish", argc, argv, table, POPT_CONTEXT_NO_EXEC);
    bool parsed = read_arguments(options, verb, context, error);
    poptFreeContext(context);
    if (!parsed || options->given & TAKES(HELP))
        return parsed;
    if (options->given & TAKES(FULLSCREEN) && options->given & TAKES(WINDOWED))
        return error_set(error, ERROR_USAGE, "choose one of --fullscreen and --windowed");
    bool writes_recording = verb->writes && strcmp(verb->writes, "rec") == 0;
    const char *recording = writes_recording ? options->output : options->record;
    if (recording && path_names_a_video(recording))
        return error_set(error, ERROR_USAGE,
                         "%s would be a recording, and no video: end its name in .rec, and "
                         "'burnish render' makes the video from it",
                         recording);
    return !lacks_output(options, verb) ||
           error_set(error, ERROR_USAGE, "say where to write, with -o");
}

void options_free(Options *options) {
    free(options->subjects);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (text_field(options, id))
            free(*text_field(options, id));
    for (int i = 0; i < options->pack_count; i++)
        free(options->packs[i]);
    for (int i = 0; i < options->disk_count; i++)
        free(options->disks[i]);
}
