#include "tools/packtool/catalogue.h"

#include "art/shelf.h"
#include "base/hash.h"
#include "pack/pack.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A zeroed item that is both listed and found by key.
static void *add_item(Buffer *list, KeyMap *map, uint64_t key, size_t size, Error *error) {
    void *item = calloc(1, size);
    if (item && buffer_append(list, &item, sizeof item)) {
        if (key_map_put(map, key, item))
            return item;
        list->size -= sizeof item;
    }
    free(item);
    error_no_memory(error);
    return NULL;
}

Piece *catalogue_piece(Catalogue *catalogue, const Image *image, MotionClass motion, Error *error) {
    Piece *piece = key_map_get(&catalogue->piece_by_key, image->key);
    if (piece)
        return piece;
    piece =
        add_item(&catalogue->pieces, &catalogue->piece_by_key, image->key, sizeof *piece, error);
    if (piece)
        *piece = (Piece){.image = image_retain(image), .motion = motion};
    return piece;
}

View *catalogue_find_view(const Catalogue *catalogue, uint64_t key, uint64_t context) {
    return key_map_get(&catalogue->view_by_key, key_vary(key, context));
}

View *catalogue_view(Catalogue *catalogue, Piece *piece, const Image *context,
                     const char *conditions, Error *error) {
    uint64_t key = key_vary(piece->image->key, context ? context->key : 0);
    View *view = key_map_get(&catalogue->view_by_key, key);
    if (view)
        return view;
    int number = BUFFER_COUNT(catalogue->views, View *);
    if (number == PACK_MAX_IMAGES) {
        error_set(error, ERROR_LIMIT, "a pack has at most %d images, variants included",
                  PACK_MAX_IMAGES);
        return NULL;
    }
    view = add_item(&catalogue->views, &catalogue->view_by_key, key, sizeof *view, error);
    if (!view)
        return NULL;
    size_t published = conditions ? strcspn(conditions, "@") : 0;
    View **link = piece->views ? &piece->views->next : &piece->views;
    *view = (View){.piece = piece,
                   .context = image_retain(context),
                   .seen_when = published ? strndup(conditions, published) : NULL,
                   .number = number,
                   .next = *link};
    return *link = view;
}

const Palette *catalogue_palette(Catalogue *catalogue, const Colour *colours, int count,
                                 Error *error) {
    uint64_t key = key_vary(XXH3_64bits(colours, count * sizeof *colours), 0);
    Palette *palette = key_map_get(&catalogue->palette_by_key, key);
    if (palette)
        return palette;
    int number = BUFFER_COUNT(catalogue->palettes, Palette *);
    palette =
        add_item(&catalogue->palettes, &catalogue->palette_by_key, key, sizeof *palette, error);
    if (palette) {
        *palette = (Palette){.number = number, .count = count};
        memcpy(palette->colours.of, colours, count * sizeof *colours);
    }
    return palette;
}

bool catalogue_add_page(Catalogue *catalogue, Page *page, Error *error) {
    snprintf(page->name, sizeof page->name, "%s-%03d",
             page->mosaic ? "map" : class_folder(page->motion),
             ++catalogue->page_counts[page->mosaic ? CLASS_COUNT : page->motion]);
    EACH(Slot, slot, page->slots) {
        if (slot->supplies)
            slot->view->placed = true;
    }
    if (!page->slots.failed && buffer_append(&catalogue->pages, page, sizeof *page))
        return true;
    page_discard(page);
    return error_no_memory(error);
}

void page_discard(Page *page) {
    buffer_free(&page->slots);
    image_release(page->picture);
    bitmap_free(&page->art);
}

void page_file(char name[2 * NAME_SIZE], const Page *page, const char *folder) {
    snprintf(name, (size_t)2 * NAME_SIZE, "%s/%s.png", folder, page->name);
}

void catalogue_free(Catalogue *catalogue) {
    EACH(View *, view, catalogue->views) {
        image_release((*view)->context);
        bitmap_free(&(*view)->art);
        free((*view)->seen_when);
        free(*view);
    }
    EACH(Piece *, piece, catalogue->pieces) {
        image_release((*piece)->image);
        free(*piece);
    }
    EACH(Palette *, palette, catalogue->palettes) {
        free(*palette);
    }
    EACH(Page, page, catalogue->pages) {
        page_discard(page);
    }
    buffer_free(&catalogue->views);
    buffer_free(&catalogue->pieces);
    buffer_free(&catalogue->palettes);
    buffer_free(&catalogue->pages);
    key_map_free(&catalogue->view_by_key);
    key_map_free(&catalogue->piece_by_key);
    key_map_free(&catalogue->palette_by_key);
    *catalogue = (Catalogue){0};
}

View *piece_default(const Piece *piece) {
    View *best = piece->views;
    for (View *view = best; view; view = view->next)
        if (view->sightings > best->sightings)
            best = view;
    return best;
}

const Colours *piece_colours(const Piece *piece) {
    static const Colours none;
    return piece->palette ? &piece->palette->colours : &none;
}

const char *class_folder(MotionClass motion) {
    static const char *const folders[CLASS_COUNT] = {
        [CLASS_OBJECT] = "sprites",   [CLASS_TERRAIN] = "tiles", [CLASS_BACKGROUND] = "backdrops",
        [CLASS_STAR] = "stars",       [CLASS_ZOOM] = "zooms",    [CLASS_HUD] = "hud",
        [CLASS_RESIDUAL] = "residual"};
    return folders[motion];
}

void piece_set_name(Piece *piece, const char *name) {
    snprintf(piece->name, sizeof piece->name, "%s", name);
    for (char *c = piece->name; *c; c++)
        if (!isalnum((unsigned char)*c) && !(*c == '-' && c > piece->name))
            *c = '_';
}

void piece_file(char name[NAME_SIZE], const Piece *piece, const Image *context) {
    if (context)
        snprintf(name, NAME_SIZE, VARIANTS "/%016" PRIx64 "-%016" PRIx64 ".png", piece->image->key,
                 context->key);
    else
        snprintf(name, NAME_SIZE, "%s/%s%s%016" PRIx64 ".png", class_folder(piece->motion),
                 piece->name, piece->name[0] ? "-" : "", piece->image->key);
}
