// Rows are cut into cells, and each kind of cell has its own list, so drawing need not branch.
// Transparent cells are in none.
#include "render/cpu_digest.h"

#include "art/colour.h"
#include "render/cpu_rows.h"

#include <string.h>

enum { CELL_WIDTH = 16 };

typedef struct {
    int x;
    Colour colour; // opaque
} Flat;

typedef struct {
    int x;
    Colour pixels[CELL_WIDTH];
} Detail;

// Where a row begins in each list. One more follows the last row's.
typedef struct {
    int flat, detail;
} Row;

static void empty(Digest *digest) {
    buffer_free(&digest->rows);
    buffer_free(&digest->flats);
    buffer_free(&digest->details);
}

static void add_cell(Digest *digest, const Colour *pixels, int x, int width) {
    Detail detail = {x};
    memcpy(detail.pixels, pixels + x, width * sizeof *pixels);
    Colour first = detail.pixels[0], differences = 0;
    for (int i = 0; i < CELL_WIDTH; i++)
        differences |= detail.pixels[i] ^ first;
    if (!differences && colour_is_opaque(first))
        buffer_append(&digest->flats, &(Flat){x, first}, sizeof(Flat));
    else if (differences || first)
        buffer_append(&digest->details, &detail, sizeof detail);
}

static void add_row(Digest *digest) {
    Row row = {BUFFER_COUNT(digest->flats, Flat), BUFFER_COUNT(digest->details, Detail)};
    buffer_append(&digest->rows, &row, sizeof row);
}

static bool make(Digest *digest, const Bitmap *art) {
    size_t most = min_int(art->width * art->height / 2 * (int)sizeof(Colour), DIGEST_MAX_BYTES);
    add_row(digest);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x += CELL_WIDTH)
            add_cell(digest, bitmap_row(art, y), x, min_int(art->width - x, CELL_WIDTH));
        add_row(digest);
        if (digest->flats.size + digest->details.size > most)
            return false;
    }
    return !digest->rows.failed && !digest->flats.failed && !digest->details.failed;
}

// The art's own slot, or else the one longest unused; NULL if this picture uses them all.
static Digest *slot_for(Digests *digests, const Art *art) {
    Digest *oldest = digests->slots;
    for (Digest *slot = digests->slots; slot < digests->slots + DIGEST_SLOTS; slot++) {
        if (slot->key == art->key && slot->version == art->version)
            return slot;
        if (slot->last_picture < oldest->last_picture)
            oldest = slot;
    }
    if (oldest->last_picture == digests->picture)
        return NULL;
    empty(oldest);
    *oldest = (Digest){art->key, art->version};
    return oldest;
}

const Digest *digests_find(Digests *digests, const Blit *blit) {
    const Art *art = blit->art;
    if (!art || art->bitmap.width * art->bitmap.height < DIGEST_MIN_AREA || !blit_is_plain(blit) ||
        blit->alpha_test)
        return NULL;
    Digest *digest = slot_for(digests, art);
    if (!digest)
        return NULL;
    if (digest->last_picture != digests->picture && digest->pictures < DIGEST_PATIENCE &&
        ++digest->pictures == DIGEST_PATIENCE && !make(digest, &art->bitmap))
        empty(digest);
    digest->last_picture = digests->picture;
    return digest->rows.size ? digest : NULL;
}

void digests_free(Digests *digests) {
    for (int i = 0; i < DIGEST_SLOTS; i++)
        empty(&digests->slots[i]);
}

// `pixels` show `width` pixels of the art's row, from `left` on.
static void draw_row(const Digest *digest, const Row *row, Colour *pixels, int left, int width) {
    for (int i = row[0].flat, end = row[1].flat; i < end; i++) {
        Flat flat = BUFFER_ITEMS(digest->flats, Flat)[i];
        int at = flat.x - left;
        if (at >= 0 && at + CELL_WIDTH <= width)
            for (int x = 0; x < CELL_WIDTH; x++)
                (pixels + at)[x] = flat.colour;
        else
            for (int x = max_int(at, 0); x < min_int(at + CELL_WIDTH, width); x++)
                pixels[x] = flat.colour;
    }
    for (int i = row[0].detail; i < row[1].detail; i++) {
        const Detail *detail = &BUFFER_ITEMS(digest->details, Detail)[i];
        int at = detail->x - left, first = max_int(at, 0), end = min_int(at + CELL_WIDTH, width);
        if (first < end)
            rows->blend(pixels + first, detail->pixels + (first - at), end - first);
    }
}

void digest_draw(const Digest *digest, const Blit *blit, const Bitmap *canvas) {
    Box box = blit->box;
    for (int y = box.top; y < box.bottom; y++)
        draw_row(digest, BUFFER_ITEMS(digest->rows, Row) + blit_position(blit->y, y - box.top),
                 bitmap_row(canvas, y) + box.left, blit->x.start, box.right - box.left);
}
