#include "tools/packtool/figures.h"

#include "base/numbers.h"
#include "pack/values.h"

enum {
    HUES = 512,
    LEAST_LIKENESS = 70, // per cent, as is the next
    LEAST_SHARED = 80,
    MOST_IDENTITIES = 1 << 16,
    SMALLEST_POSE = 64, // pixels; paint on a smaller one is not found again
    FRAYING = 6,        // how much a cut's side may differ
};

Piece *figure_of(Piece *piece) {
    while (piece->kin) {
        if (piece->kin->kin)
            piece->kin = piece->kin->kin;
        piece = piece->kin;
    }
    return piece;
}

// Returns how many solid pixels it has.
static int count_colours(const Image *image, int counts[HUES]) {
    int solid = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        Colour colour = image->format == IMAGE_DIRECT ? image_colours(image)[i] : 0;
        if (image->format == IMAGE_DIRECT ? !colour : image->pixels[i] == IMAGE_CLEAR)
            continue;
        counts[colour ? (colour >> 15 & 0x1c0) | (colour >> 10 & 0x38) | (colour >> 5 & 7)
                      : image->pixels[i]]++;
        solid++;
    }
    return solid;
}

int count_solid(const Image *image) {
    return count_colours(image, (int[HUES]){0});
}

// A guessed identity may pass to another thing, and a ship becomes its explosion.
static bool are_alike(const Image *a, const Image *b) {
    int ours[HUES] = {0}, theirs[HUES] = {0}, shared = 0;
    int most = max_int(count_colours(a, ours), count_colours(b, theirs));
    for (int i = 0; i < HUES; i++)
        shared += min_int(ours[i], theirs[i]);
    return (int64_t)100 * shared >= (int64_t)LEAST_LIKENESS * most;
}

// -1 if they have other pixels in any one place.
static int count_shared(const Image *a, const Image *b, Point shift) {
    int shared = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            uint32_t ours = value_at(a, x, y), theirs = value_near(b, x + shift.x, y + shift.y);
            if (ours && theirs && ours != theirs)
                return -1;
            shared += ours && theirs;
        }
    }
    return shared;
}

bool are_one_pose(const Image *a, const Image *b) {
    Point more = {b->width - a->width, b->height - a->height};
    if (abs(more.x) > FRAYING || abs(more.y) > FRAYING)
        return false;
    int most = max_int(count_solid(a), count_solid(b));
    for (int y = min_int(more.y, 0) - 1; most >= SMALLEST_POSE && y <= max_int(more.y, 0) + 1; y++)
        for (int x = min_int(more.x, 0) - 1; x <= max_int(more.x, 0) + 1; x++)
            if ((int64_t)100 * count_shared(a, b, (Point){x, y}) >= (int64_t)LEAST_SHARED * most)
                return true;
    return false;
}

bool figures_note(Figures *figures, uint64_t id, Piece *piece) {
    Piece *last = key_map_get(&figures->poses, id);
    if (last && figure_of(last) != figure_of(piece) && are_alike(last->image, piece->image)) {
        Piece *a = figure_of(last), *b = figure_of(piece);
        if (a->views->number < b->views->number)
            b->kin = a;
        else
            a->kin = b;
    }
    if (figures->poses.count == MOST_IDENTITIES)
        key_map_clear(&figures->poses);
    return key_map_put(&figures->poses, id, piece);
}

void figures_free(Figures *figures) {
    key_map_free(&figures->poses);
}
