#include "tools/packtool/manifest.h"

#include "art/shelf.h"
#include "base/report.h"
#include "stream/conditions.h"
#include "tools/packtool/ledger.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    int first_use, place;
    json_t *entry;
} Ranked;

static uint64_t member_key(const json_t *entry, const char *name) {
    const char *text = json_text_at(entry, name);
    return text ? strtoull(text, NULL, 16) : 0;
}

static json_t *print_key(uint64_t key) {
    return json_sprintf("%016" PRIx64, key);
}

static bool index_entry(Manifest *manifest, json_t *entry) {
    const char *file = json_text_at(entry, "file");
    uint64_t key = key_vary(member_key(entry, "key"), member_key(entry, "context"));
    return (!file || key_map_put(&manifest->by_file, name_key(file), entry)) &&
           (json_object_size(json_object_get(entry, "when")) ||
            key_map_put(&manifest->plain, key, entry));
}

// 0 when memory runs out.
static uint64_t palette_key(const json_t *list) {
    char *text = json_dumps(list, JSON_COMPACT | JSON_ENCODE_ANY);
    uint64_t key = text ? name_key(text) : 0;
    free(text);
    return key;
}

static json_t *index_palette(Manifest *manifest, uint64_t key, size_t place) {
    json_t *number = json_integer((json_int_t)place);
    bool done = json_array_append_new(manifest->numbers, number) == 0 && key &&
                key_map_put(&manifest->palettes, key, number);
    return done ? number : NULL;
}

bool manifest_open(Manifest *manifest, json_t *json, Error *error) {
    *manifest = (Manifest){.json = json, .numbers = json_array()};
    if (!json_object_get(json, "palettes"))
        json_object_set_new(json, "palettes", json_array());
    json_t *images = json_object_get(json, "images"), *palettes = json_object_get(json, "palettes");
    if (!json_is_array(palettes))
        return error_set(error, ERROR_FORMAT, "the manifest's palettes are not a list");
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(images); i++)
        done = index_entry(manifest, json_array_get(images, i));
    for (size_t i = 0; done && i < json_array_size(json_object_get(json, "places")); i++)
        done = index_entry(manifest, json_array_get(json_object_get(json, "places"), i));
    for (size_t i = 0; done && i < json_array_size(palettes); i++)
        done = index_palette(manifest, palette_key(json_array_get(palettes, i)), i);
    return done || error_no_memory(error);
}

void manifest_close(Manifest *manifest) {
    key_map_free(&manifest->plain);
    key_map_free(&manifest->by_file);
    key_map_free(&manifest->palettes);
    key_map_free(&manifest->dropped);
    json_decref(manifest->numbers);
}

json_t *manifest_entry(const Manifest *manifest, const Piece *piece, const Image *context) {
    return key_map_get(&manifest->plain, key_vary(piece->image->key, context ? context->key : 0));
}

bool manifest_is_rewired(const Manifest *manifest, const Piece *piece, const Image *context) {
    char name[NAME_SIZE];
    piece_file(name, piece, context);
    const json_t *entry = manifest_entry(manifest, piece, context);
    if (!entry)
        return key_map_get(&manifest->by_file, name_key(name)) != NULL;
    return !json_text_at(entry, "file") || strcmp(json_text_at(entry, "file"), name) != 0;
}

// Borrowed; NULL when memory runs out.
static json_t *palette_number(Manifest *manifest, const Palette *palette) {
    json_t *list = json_array(), *palettes = json_object_get(manifest->json, "palettes");
    for (int i = 0; i < palette->count; i++)
        json_list_add(&list, json_sprintf("#%06x", palette->colours.of[i] & 0xffffff));
    uint64_t key = palette_key(list);
    json_t *number = key ? key_map_get(&manifest->palettes, key) : NULL;
    if (!number && json_array_append(palettes, list) == 0)
        number = index_palette(manifest, key, json_array_size(palettes) - 1);
    json_decref(list);
    return number;
}

static json_t *print_conditions(const char *conditions) {
    if (!conditions)
        return NULL;
    char text[CONDITIONS_SIZE];
    snprintf(text, sizeof text, "%s", conditions);
    json_t *object = json_object();
    for (char *rest, *value = strtok_r(text, " ", &rest); value;
         value = strtok_r(NULL, " ", &rest)) {
        const char *name = strsep(&value, "=");
        json_t *json = value ? json_loads(value, JSON_DECODE_ANY, NULL) : NULL;
        // Only these are read back as the same word.
        if (!json_is_integer(json) && !json_is_boolean(json)) {
            json_decref(json);
            json = json_string(value);
        }
        json_object_set_new(object, name, json);
    }
    return object;
}

bool manifest_put(Manifest *manifest, const View *view, const Image *context, Error *error) {
    const Piece *piece = view->piece;
    json_t *entry = manifest_entry(manifest, piece, context);
    if (entry)
        return true;
    json_t *palette = NULL;
    if (piece->palette && piece->palette->count &&
        !(palette = palette_number(manifest, piece->palette)))
        return error_no_memory(error);
    char name[NAME_SIZE];
    piece_file(name, piece, context);
    entry = json_pack("{so so* ss si si sO* so*}", "key", print_key(piece->image->key), "context",
                      context ? print_key(context->key) : NULL, "file", name, "width",
                      piece->image->width, "height", piece->image->height, "palette", palette,
                      "seen_when", print_conditions(view->seen_when));
    return (json_array_append_new(json_object_get(manifest->json, "images"), entry) == 0 &&
            index_entry(manifest, entry)) ||
           error_no_memory(error);
}

json_t *manifest_put_place(Manifest *manifest, const Page *page, const char *file) {
    json_t *entry = key_map_get(&manifest->by_file, name_key(file)), *palette = NULL;
    if (entry)
        return entry;
    if (!json_is_array(json_object_get(manifest->json, "places")))
        json_object_set_new(manifest->json, "places", json_array());
    if (page->palette && page->palette->count &&
        !(palette = palette_number(manifest, page->palette)))
        return NULL;
    entry = json_pack("{so ss si si sO* si si si}", "key", print_key(page->picture->key), "file",
                      file, "width", page->width, "height", page->height, "palette", palette, "map",
                      page->map, "x", page->corner.x, "y", page->corner.y);
    return json_array_append_new(json_object_get(manifest->json, "places"), entry) == 0 &&
                   index_entry(manifest, entry)
               ? entry
               : NULL;
}

bool manifest_drop(Manifest *manifest, json_t *entry, Error *error) {
    return !entry || key_map_put(&manifest->dropped, (uintptr_t)entry, entry) ||
           error_no_memory(error);
}

static int compare_ranks(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    return a->first_use != b->first_use ? a->first_use - b->first_use : a->place - b->place;
}

// An entry that the catalogue does not know stays behind the one before it.
static json_t *sort_entries(const Manifest *manifest, const Catalogue *catalogue) {
    const json_t *images = json_object_get(manifest->json, "images");
    int count = (int)json_array_size(images), first_use = -1;
    Ranked *ranks = calloc(count + 1, sizeof *ranks);
    if (!ranks)
        return NULL;
    for (int i = 0; i < count; i++) {
        json_t *entry = json_array_get(images, i);
        uint64_t key = member_key(entry, "key"), context = member_key(entry, "context");
        const Piece *piece = key ? key_map_get(&catalogue->piece_by_key, key) : NULL;
        const View *view = context ? catalogue_find_view(catalogue, key, context) : NULL;
        if (piece)
            first_use = (view ? view : piece->views)->number;
        ranks[i] = (Ranked){first_use, i, entry};
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    json_t *sorted = json_array();
    for (int i = 0; i < count; i++)
        if (!key_map_get(&manifest->dropped, (uintptr_t)ranks[i].entry))
            json_list_add(&sorted, json_incref(ranks[i].entry));
    free(ranks);
    return sorted;
}

char *manifest_print(const Manifest *manifest, const Catalogue *catalogue) {
    json_t *copy = json_copy(manifest->json);
    bool sorted = json_object_set_new(copy, "images", sort_entries(manifest, catalogue)) == 0;
    char *text = sorted ? json_dumps(copy, JSON_INDENT(1)) : NULL;
    json_decref(copy);
    return text;
}
