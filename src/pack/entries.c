#include "pack/entries.h"

#include "base/numbers.h"
#include "pack/atlases.h"
#include "pack/members.h"

#include <string.h>
#include <strings.h>

enum { MOST_LAYERS = 1024, MOST_PALETTES = PACK_MAX_IMAGES };

// Returns how many colours there are, or 0 if it is no list of colours.
static int parse_palette(const json_t *list, Colour *colours) {
    size_t count = json_array_size(list);
    for (size_t i = 0; i < count && count <= IMAGE_CLEAR; i++) {
        const char *text = json_string_value(json_array_get(list, i));
        uint64_t rgb;
        if (!text || text[0] != '#' || !member_hex(text + 1, 6, &rgb))
            return 0;
        colours[i] = 0xff000000 | (Colour)rgb;
    }
    return count <= IMAGE_CLEAR ? (int)count : 0;
}

static int parse_side(const json_t *entry, const char *name) {
    int side = member_count_at(entry, name);
    return is_image_side(side) ? side : 0;
}

// Returns what is wrong, or NULL.
static const char *parse_entry(const Pack *pack, json_t *json, bool has_key, PackEntry *entry) {
    const json_t *context = json_object_get(json, "context"),
                 *palette = json_object_get(json, "palette");
    *entry = (PackEntry){.file = json_string_value(json_object_get(json, "file")),
                         .width = parse_side(json, "width"),
                         .height = parse_side(json, "height"),
                         .json = json};
    if (!entry->file)
        return "it names no file";
    if (!name_stays_inside(entry->file))
        return "its file is outside the pack";
    if (has_key && (!member_key(json_object_get(json, "key"), &entry->key) ||
                    (context && !member_hex(json_string_value(context), 16, &entry->context))))
        return "a key must be 16 hexadecimal digits";
    if (!entry->width || !entry->height)
        return "width and height must be from 1 to 16384";
    if (palette) {
        int number = INT32_MAX;
        member_number(palette, 0, INT32_MAX, &number);
        const json_t *list = json_array_get(json_object_get(pack->manifest, "palettes"), number);
        entry->colour_count = list ? parse_palette(list, pack->palettes[number]) : 0;
        if (!entry->colour_count)
            return "its palette is not one of the pack's lists of #rrggbb colours";
        entry->palette = pack->palettes[number];
    }
    return NULL;
}

static const char *parse_conditions(json_t *json, PackEntry *entry) {
    const char *fault = when_parse(json_object_get(json, "when"), &entry->when);
    if (!fault && entry->map && when_is_local(entry->when))
        return "only an image may depend on its place, or on what is near";
    return fault ? fault : when_parse(json_object_get(json, "seen_when"), &entry->seen_when);
}

static bool parse_numbers(const json_t *list, int low, int high, int *const *values, size_t count) {
    bool is_sound = !list || json_array_size(list) == count;
    for (size_t i = 0; is_sound && i < count; i++)
        is_sound = member_number(json_array_get(list, i), low, high, values[i]);
    return is_sound;
}

// These return what is wrong, or NULL.
static const char *parse_layout(const json_t *json, PackEntry *entry) {
    enum { USUAL_FPS = 12 };
    Layout *layout = &entry->layout;
    Box *margin = &layout->margin;
    int frames = 1;
    layout->fps = USUAL_FPS;
    if (!parse_numbers(json_object_get(json, "margin"), 0, LAYOUT_MAX_MARGIN,
                       (int *[]){&margin->left, &margin->top, &margin->right, &margin->bottom}, 4))
        return "a margin is [left, top, right, bottom], each a whole number from 0 to 256";
    if (!member_number(json_object_get(json, "frames"), 1, LAYOUT_MAX_FRAMES, &frames) ||
        !member_number(json_object_get(json, "fps"), 1, LAYOUT_MAX_FPS, &layout->fps))
        return "frames must be a whole number from 1 to 64, and fps one from 1 to 240";
    layout->extra_frames = frames - 1;
    Point size = layout_size(layout, entry->width, entry->height);
    return is_image_side((int64_t)frames * max_int(size.x, size.y))
               ? NULL
               : "with its margin and frames, a side passes 16384";
}

static const char *parse_place(const json_t *json, PackEntry *entry) {
    const int least = -QUAD_MAX_REACH;
    if (!member_number(json_object_get(json, "map"), 1, QUAD_MAX_REACH, &entry->map) || !entry->map)
        return "its map must be a number from 1, as one of the places has";
    return member_number(json_object_get(json, "x"), least, QUAD_MAX_REACH, &entry->corner.x) &&
                   member_number(json_object_get(json, "y"), least, QUAD_MAX_REACH,
                                 &entry->corner.y)
               ? NULL
               : "x and y must be whole numbers of at most 1048576";
}

static const char *parse_layer(const json_t *json, PackEntry *entry) {
    enum { USUAL_PARALLAX = 50, MOST_PARALLAX = 1000 };
    static const char *const repeats[] = {"none", "across", "down", "both"};
    const json_t *repeat = json_object_get(json, "repeat");
    int ways = COUNT_OF(repeats) - 1;
    while (repeat && ways >= 0 &&
           (!json_is_string(repeat) || strcasecmp(json_string_value(repeat), repeats[ways]) != 0))
        ways--;
    entry->is_layer = true;
    entry->in_front = json_is_true(json_object_get(json, "front"));
    entry->repeats_across = ways & 1;
    entry->repeats_down = ways & 2;
    entry->parallax = (Point){USUAL_PARALLAX, USUAL_PARALLAX};
    if (ways < 0)
        return "repeat must be both, across, down or none";
    if (!parse_numbers(json_object_get(json, "parallax"), -MOST_PARALLAX, MOST_PARALLAX,
                       (int *[]){&entry->parallax.x, &entry->parallax.y}, 2))
        return "parallax is [across, down], each a whole number of per cent up to 1000";
    return parse_place(json, entry);
}

static const char *parse_maker(const json_t *json, PackEntry *entry) {
    const json_t *made = json_object_get(json, "made");
    entry->imported = json_is_true(json_object_get(json, "imported"));
    return !made || member_hex(json_string_value(made), 16, &entry->made)
               ? NULL
               : "\"made\" must be 16 hexadecimal digits";
}

static const struct {
    const char *name, *item;
    const char *(*parse)(const json_t *json, PackEntry *entry); // what format 2 added
    size_t most;
} lists[] = {{"images", "image", parse_layout, PACK_MAX_IMAGES},
             {"places", "place", parse_place, PACK_MAX_IMAGES},
             {"layers", "layer", parse_layer, MOST_LAYERS}};

static void parse_list(Pack *pack, int kind, bool is_first_format, PackComplaint *complain,
                       void *context) {
    const json_t *list = json_object_get(pack->manifest, lists[kind].name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        PackEntry *entry = &pack->entries[pack->entry_count];
        json_t *json = json_array_get(list, i);
        const char *fault = parse_entry(pack, json, lists[kind].parse != parse_layer, entry);
        if (!fault && !is_first_format && !(fault = parse_maker(json, entry)))
            fault = lists[kind].parse(json, entry);
        fault = fault ? fault : parse_conditions(json, entry);
        pack->entry_count += !fault;
        pack->layer_count += !fault && entry->is_layer;
        if (!fault)
            continue;
        Error skipped;
        error_set(&skipped, ERROR_FORMAT, "%s %zu (%s) is skipped: %s", lists[kind].item, i + 1,
                  entry->file ? entry->file : "with no name", fault);
        complain(context, skipped.message);
        free(entry->when);
        free(entry->seen_when);
    }
}

const char *entries_parse_atlas(const Pack *pack, json_t *json, PackEntry *entry) {
    const char *fault = parse_entry(pack, json, false, entry);
    return fault ? fault : parse_maker(json, entry);
}

// `others` are the entries that are still to come.
static bool add_cuts(Pack *pack, size_t others, PackComplaint *complain, void *context,
                     Error *error) {
    Buffer cuts = {0};
    bool done = atlases_cut(pack, &cuts, complain, context, error);
    PackEntry *entries =
        done
            ? realloc(pack->entries, sizeof *entries * (pack->entry_count + others + 1) + cuts.size)
            : NULL;
    pack->entries = entries ? entries : pack->entries;
    EACH(PackEntry, cut, cuts) {
        if (entries)
            entries[pack->entry_count++] = *cut;
        else
            bitmap_free(&cut->cut);
    }
    buffer_free(&cuts);
    return done && (entries || error_no_memory(error));
}

bool entries_parse(Pack *pack, PackComplaint *complain, void *context, Error *error) {
    bool is_first_format = member_count_at(pack->manifest, "format") == 1;
    int kinds = is_first_format ? 1 : COUNT_OF(lists);
    size_t count = 0, palettes = json_array_size(json_object_get(pack->manifest, "palettes"));
    if (!json_is_array(json_object_get(pack->manifest, "images")))
        return error_set(error, ERROR_FORMAT, PACK_MANIFEST " has no list of images");
    for (int kind = 0; kind < kinds; kind++) {
        size_t size = json_array_size(json_object_get(pack->manifest, lists[kind].name));
        if (size > lists[kind].most)
            return error_set(error, ERROR_LIMIT, "a pack has at most %zu %s", lists[kind].most,
                             lists[kind].name);
        count += size;
    }
    if (palettes > MOST_PALETTES)
        return error_set(error, ERROR_LIMIT, "a pack has at most %d palettes", MOST_PALETTES);
    if (!is_first_format)
        pack->originals = json_string_value(json_object_get(pack->manifest, "originals"));
    pack->entries = calloc(count + 1, sizeof *pack->entries);
    pack->palettes = calloc(palettes + 1, sizeof *pack->palettes);
    if (!pack->entries || !pack->palettes)
        return error_no_memory(error);
    parse_list(pack, 0, is_first_format, complain, context);
    if (!is_first_format && !add_cuts(pack, count, complain, context, error))
        return false;
    for (int kind = 1; kind < kinds; kind++)
        parse_list(pack, kind, is_first_format, complain, context);
    return true;
}
