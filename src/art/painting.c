#include "art/painting.h"

#include "art/colour.h"
#include "base/hash.h"
#include "base/numbers.h"

// Each colour is held against this many others, which keeps a large palette cheap.
enum { CONTRAST_PARTNERS = 16 };

void swatch_read(Swatch *swatch, const Image *image, const Scene *scene, const Quad *quad) {
    Colour common = ~0u;
    swatch->used_count = 0;
    swatch->colours.direct = NULL;
    swatch->colours.of[IMAGE_CLEAR] = 0;
    for (int word = 0; word < COUNT_OF(image->used); word++) {
        for (uint64_t bits = image->used[word]; bits; bits &= bits - 1) {
            int index = word * 64 + __builtin_ctzll(bits);
            Colour colour = scene_colour(scene, quad, index);
            swatch->colours.of[index] = swatch->used[swatch->used_count++] = colour;
            common &= colour;
        }
    }
    swatch->hash = XXH3_64bits(swatch->used, swatch->used_count * sizeof(Colour));
    swatch->opaque = image->opaque && colour_is_opaque(common);
}

int swatch_contrast(const Swatch *swatch) {
    int sum = 0, pairs = 0;
    for (int a = 0; a < swatch->used_count; a++) {
        for (int b = max_int(a - CONTRAST_PARTNERS, 0); b < a; b++) {
            sum += colour_distance(swatch->used[a], swatch->used[b]);
            pairs++;
        }
    }
    return pairs ? sum / pairs : 0;
}

bool swatch_grade(Swatch *swatch, const Image *image, const Grade *grade, Buffer *store) {
    for (int index = 0; image->format == IMAGE_INDEXED && index < IMAGE_CLEAR; index++)
        if (image_uses(image, index))
            swatch->colours.of[index] = grade_colour(grade, swatch->colours.of[index]);
    if (image->format == IMAGE_INDEXED)
        return true;
    store->size = 0;
    Colour *graded = buffer_extend(store, image_byte_size(image));
    if (graded)
        grade_colours(grade, image_colours(image), graded, (size_t)image->width * image->height);
    return (swatch->colours.direct = graded) != NULL;
}

// How much of source pixel `from` lies under target pixel `to`, in 1 / to_side of a source pixel.
static uint64_t overlap(int from, int from_side, int to, int to_side) {
    return min_int((from + 1) * to_side, (to + 1) * from_side) -
           max_int(from * to_side, to * from_side);
}

static Colour mean_colour(const Image *image, const Colours *colours, const Bitmap *target, int x,
                          int y) {
    uint64_t sums[4] = {0}, whole = (uint64_t)image->width * image->height;
    for (int v = y * image->height / target->height; v * target->height < (y + 1) * image->height;
         v++) {
        uint64_t tall = overlap(v, image->height, y, target->height);
        for (int u = x * image->width / target->width; u * target->width < (x + 1) * image->width;
             u++) {
            uint64_t share = tall * overlap(u, image->width, x, target->width);
            Colour colour = image_colour_at(image, colours, v * image->width + u);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += share * (colour >> 8 * channel & 0xff);
        }
    }
    Colour mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (Colour)((sums[channel] + whole / 2) / whole) << 8 * channel;
    return mean;
}

void paint_image(const Image *image, const Colours *colours, const Bitmap *target) {
    bool reduced = target->width != image->width || target->height != image->height;
    for (int y = 0; y < target->height; y++) {
        Colour *row = bitmap_row(target, y);
        for (int x = 0; x < target->width; x++)
            row[x] = reduced ? mean_colour(image, colours, target, x, y)
                             : image_colour_at(image, colours, y * image->width + x);
    }
}

void paint_silhouette(const Bitmap *bitmap, Colour ink) {
    Colour shades[256];
    for (int alpha = 0; alpha < COUNT_OF(shades); alpha++)
        shades[alpha] = colour_fade(ink, alpha);
    for (int y = 0; y < bitmap->height; y++) {
        Colour *row = bitmap_row(bitmap, y);
        for (int x = 0; x < bitmap->width; x++)
            row[x] = shades[row[x] >> 24];
    }
}
