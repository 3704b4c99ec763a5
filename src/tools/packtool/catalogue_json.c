// A catalogue as JSON. Items name each other by their number in a list, and pixels are hexadecimal.
#include "tools/packtool/catalogue.h"

#include "base/hex.h"
#include "base/numbers.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>

enum { CATALOGUE_FORMAT = 2, CONTEXT_EXTRA = 2 * QUAD_CONTEXT_MARGIN };

static json_t *print_bytes(const void *bytes, size_t size) {
    char *text = malloc(2 * size + 1);
    if (text)
        hex_print(text, bytes, size);
    json_t *json = text ? json_stringn_nocheck(text, 2 * size) : NULL;
    free(text);
    return json;
}

// The caller frees the result. NULL unless the text is exactly so many bytes.
static void *parse_bytes(const char *text, size_t size) {
    if (strlen(text) != 2 * size || text[hex_span(text)])
        return NULL;
    uint8_t *bytes = calloc(size + 1, 1);
    if (bytes)
        hex_parse(bytes, text, size);
    return bytes;
}

static json_t *print_piece(const Piece *piece) {
    const Image *image = piece->image;
    return json_pack("{ss* si si si sb si so* so}", "name", piece->name[0] ? piece->name : NULL,
                     "width", image->width, "height", image->height, "class", piece->motion,
                     "finished", piece->finished, "palette",
                     piece->palette ? piece->palette->number : -1, "kin",
                     piece->kin ? json_integer(piece->kin->views->number) : NULL, "pixels",
                     print_bytes(image->pixels, image_byte_size(image)));
}

// The first view of a piece carries the piece.
static json_t *print_view(const View *view) {
    const View *first = view->piece->views;
    const Image *context = view->context;
    return json_pack("{so sI ss* so*}", "piece",
                     view == first ? print_piece(view->piece) : json_integer(first->number),
                     "sightings", (json_int_t)view->sightings, "seen_when", view->seen_when,
                     "context",
                     context ? print_bytes(context->pixels, image_byte_size(context)) : NULL);
}

static json_t *print_page(const Page *page) {
    json_t *slots = json_array();
    EACH(Slot, slot, page->slots) {
        json_list_add(&slots,
                      json_pack("[i b i i i b]",
                                (slot->view ? slot->view : slot->piece->views)->number,
                                slot->view != NULL, slot->x, slot->y, slot->flips, slot->supplies));
    }
    const Image *picture = page->picture;
    json_t *place = picture
                        ? json_pack("{si sb si si si so}", "map", page->map, "scrolls",
                                    page->scrolls, "x", page->corner.x, "y", page->corner.y,
                                    "palette", page->palette ? page->palette->number : -1, "pixels",
                                    print_bytes(picture->pixels, image_byte_size(picture)))
                        : NULL;
    return json_pack("{sb si si si so so*}", "mosaic", page->mosaic, "class", page->motion, "width",
                     page->width, "height", page->height, "slots", slots, "place", place);
}

char *catalogue_print(const Catalogue *catalogue) {
    json_t *palettes = json_array(), *views = json_array(), *pages = json_array();
    EACH(Palette *, palette, catalogue->palettes) {
        json_list_add(&palettes,
                      print_bytes((*palette)->colours.of, (*palette)->count * sizeof(Colour)));
    }
    EACH(View *, view, catalogue->views) {
        json_list_add(&views, print_view(*view));
    }
    EACH(Page, page, catalogue->pages) {
        json_list_add(&pages, print_page(page));
    }
    json_t *json = json_pack("{si si si so so so}", "format", CATALOGUE_FORMAT, "old_pieces",
                             catalogue->old_pieces, "old_sheets", catalogue->old_pages, "palettes",
                             palettes, "views", views, "sheets", pages);
    char *text = json ? json_dumps(json, JSON_COMPACT) : NULL;
    json_decref(json);
    return text;
}

static void *item_at(const Buffer *pointers, json_int_t number) {
    bool within = number >= 0 && number < BUFFER_COUNT(*pointers, void *);
    return within ? BUFFER_ITEMS(*pointers, void *)[number] : NULL;
}

static bool is_class(int motion) {
    return motion >= 0 && motion < CLASS_COUNT;
}

static const Image *parse_image(const char *text, ImageFormat format, int width, int height) {
    void *pixels = is_image_side(width) && is_image_side(height)
                       ? parse_bytes(text, image_pixel_size(format) * width * height)
                       : NULL;
    const Image *image = pixels ? image_create(format, width, height, pixels) : NULL;
    free(pixels);
    return image;
}

static bool parse_palette(Catalogue *catalogue, json_t *json, Error *error) {
    size_t count = json_string_length(json) / (2 * sizeof(Colour));
    Colour *colours = json_is_string(json) && count <= IMAGE_CLEAR
                          ? parse_bytes(json_string_value(json), count * sizeof(Colour))
                          : NULL;
    bool done = colours && catalogue_palette(catalogue, colours, (int)count, error);
    free(colours);
    return done;
}

static Piece *parse_piece(Catalogue *catalogue, json_t *json, Error *error) {
    if (json_is_integer(json)) {
        const View *first = item_at(&catalogue->views, json_integer_value(json));
        return first ? first->piece : NULL;
    }
    int width, height, motion, finished, number;
    const char *pixels;
    if (json_unpack(json, "{si si si sb si ss}", "width", &width, "height", &height, "class",
                    &motion, "finished", &finished, "palette", &number, "pixels", &pixels) ||
        !is_class(motion))
        return NULL;
    const Palette *palette = item_at(&catalogue->palettes, number);
    const Image *image = parse_image(pixels, palette ? IMAGE_INDEXED : IMAGE_DIRECT, width, height);
    Piece *piece = image ? catalogue_piece(catalogue, image, motion, error) : NULL;
    image_release(image);
    if (piece) {
        piece->finished = finished;
        piece_set_name(piece, json_text_at(json, "name") ? json_text_at(json, "name") : "");
        const json_t *kin = json_object_get(json, "kin");
        const View *earlier = kin ? item_at(&catalogue->views, json_integer_value(kin)) : NULL;
        piece->palette = palette;
        piece->kin = earlier && !piece->views ? earlier->piece : piece->kin;
    }
    return piece;
}

static bool parse_view(Catalogue *catalogue, json_t *json, Error *error) {
    json_t *owner;
    json_int_t sightings;
    const char *seen_when = NULL, *pixels = NULL;
    if (json_unpack(json, "{so sI s?s s?s}", "piece", &owner, "sightings", &sightings, "seen_when",
                    &seen_when, "context", &pixels))
        return false;
    Piece *piece = parse_piece(catalogue, owner, error);
    if (!piece)
        return false;
    const Image *image = piece->image, *context = NULL;
    if (pixels)
        context = parse_image(pixels, image->format, image->width + CONTEXT_EXTRA,
                              image->height + CONTEXT_EXTRA);
    View *view =
        !pixels || context ? catalogue_view(catalogue, piece, context, seen_when, error) : NULL;
    image_release(context);
    if (view)
        view->sightings = (int64_t)clamp((double)sightings, 0, 1e10);
    return view != NULL;
}

static bool parse_slot(const Catalogue *catalogue, json_t *json, Page *page) {
    Slot slot;
    int number, exact, supplies;
    if (json_unpack(json, "[i b i i i b]", &number, &exact, &slot.x, &slot.y, &slot.flips,
                    &supplies))
        return false;
    View *view = item_at(&catalogue->views, number);
    if (!view || min_int(slot.x, slot.y) < -IMAGE_MAX_SIDE || slot.x > page->width ||
        slot.y > page->height)
        return false;
    slot.piece = view->piece;
    slot.view = exact ? view : NULL;
    slot.supplies = supplies;
    int border = page->mosaic ? 0 : SHEET_PADDING;
    bool inside = min_int(slot.x, slot.y) >= border &&
                  slot.x + slot.piece->image->width + border <= page->width &&
                  slot.y + slot.piece->image->height + border <= page->height;
    return ((exact && inside) || (page->mosaic && !supplies)) &&
           buffer_append(&page->slots, &slot, sizeof slot);
}

static bool parse_place(const Catalogue *catalogue, json_t *json, Page *page) {
    int number;
    const char *pixels;
    if (json_unpack(json, "{si si si si ss}", "map", &page->map, "x", &page->corner.x, "y",
                    &page->corner.y, "palette", &number, "pixels", &pixels) ||
        page->map < 1 || min_int(page->corner.x, page->corner.y) < -QUAD_MAX_REACH ||
        max_int(page->map, max_int(page->corner.x, page->corner.y)) > QUAD_MAX_REACH)
        return false;
    page->scrolls = json_is_true(json_object_get(json, "scrolls"));
    page->palette = item_at(&catalogue->palettes, number);
    page->picture = parse_image(pixels, page->palette ? IMAGE_INDEXED : IMAGE_DIRECT, page->width,
                                page->height);
    return page->picture;
}

static bool parse_page(Catalogue *catalogue, json_t *json, Error *error) {
    Page page = {0};
    int mosaic, motion;
    json_t *slots;
    if (json_unpack(json, "{sb si si si so}", "mosaic", &mosaic, "class", &motion, "width",
                    &page.width, "height", &page.height, "slots", &slots) ||
        !is_class(motion) || !is_image_side(page.width) || !is_image_side(page.height))
        return false;
    page.mosaic = mosaic;
    page.motion = motion;
    for (size_t i = 0; i < json_array_size(slots); i++) {
        if (!parse_slot(catalogue, json_array_get(slots, i), &page)) {
            buffer_free(&page.slots);
            return false;
        }
    }
    json_t *place = json_object_get(json, "place");
    if (place && !parse_place(catalogue, place, &page)) {
        page_discard(&page);
        return false;
    }
    return catalogue_add_page(catalogue, &page, error);
}

bool catalogue_parse(Catalogue *catalogue, const Buffer *text, Error *error) {
    static const struct {
        const char *name;
        bool (*parse)(Catalogue *, json_t *, Error *);
    } lists[] = {{"palettes", parse_palette}, {"views", parse_view}, {"sheets", parse_page}};
    json_t *json = json_loadb((const char *)text->bytes, text->size, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    bool done = format >= 1 && format <= CATALOGUE_FORMAT;
    for (int i = 0; done && i < COUNT_OF(lists); i++) {
        json_t *list = json_object_get(json, lists[i].name);
        for (size_t item = 0; done && item < json_array_size(list); item++)
            done = lists[i].parse(catalogue, json_array_get(list, item), error);
    }
    catalogue->old_pieces = BUFFER_COUNT(catalogue->pieces, Piece *);
    catalogue->old_pages = BUFFER_COUNT(catalogue->pages, Page);
    json_unpack(json, "{s?i s?i}", "old_pieces", &catalogue->old_pieces, "old_sheets",
                &catalogue->old_pages);
    json_decref(json);
    if (format > CATALOGUE_FORMAT)
        return error_set(error, ERROR_FORMAT,
                         "the pack's originals have format %lld, and this Burnish reads up to %d",
                         format, CATALOGUE_FORMAT);
    return done || error_set(error, ERROR_FORMAT, "the pack's originals are damaged");
}
