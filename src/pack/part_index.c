#include "pack/part_index.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/fringe.h"

enum {
    BLOCK = 4,
    LARGEST_AREA = 1 << 17,
    LEAST_EDGES = 16,
    LEAST_FIGURE_EDGES = 24, // in a whole picture, more agree by chance
    LEAST_SLIVER_EDGES = 2,
    LEAST_NEWS = 8,     // pixels that no other part explains
    SMALLEST_BAR = 256, // a smaller solid image that only resembles another may be another letter
    WHOLE_AGREEMENT = 100,
    LEAST_AGREEMENT = 60,
    MOST_SHAPE_COLOURS = 32,
};

typedef const Image *Original;

typedef struct {
    int edges, agreed_edges; // the part's own, where it lies on the image
    int covered;             // its pixels at which the image has others
    int news;
} Fit;

static int lowest_index(const Image *image) {
    int index = 0;
    while (index < IMAGE_CLEAR && !image_uses(image, index))
        index++;
    return index;
}

// Its colours are numbered as they come.
static uint64_t shape_of_colours(const Image *image, uint64_t shape) {
    Colour seen[MOST_SHAPE_COLOURS + 1] = {0};
    int count = 1;
    for (int i = 0; i < image->width * image->height; i++) {
        int number = 0;
        for (seen[count] = image_colours(image)[i]; seen[number] != seen[count];)
            number++;
        if (number == count && ++count > MOST_SHAPE_COLOURS)
            return 0;
        shape = shape * 0x100000001b3 + number;
    }
    return count > 2 ? key_vary(shape, IMAGE_DIRECT) : 0;
}

// The same for an image in another part of the palette. 0 for one that has no pattern to go by.
static uint64_t shape_of(const Image *image) {
    uint64_t shape = point_bits((Point){image->width, image->height});
    if (image->format == IMAGE_DIRECT)
        return shape_of_colours(image, shape);
    int lowest = lowest_index(image), count = 0;
    for (int i = 0; i < COUNT_OF(image->used); i++)
        count += __builtin_popcountll(image->used[i]);
    if (count < 2)
        return 0;
    for (size_t i = 0; i < image_byte_size(image); i++)
        shape = shape * 0x100000001b3 +
                (image->pixels[i] == IMAGE_CLEAR ? IMAGE_CLEAR : image->pixels[i] - lowest);
    return key_vary(shape, 0);
}

bool part_index_add(PartIndex *index, const Image *original) {
    if (original->width * original->height > LARGEST_AREA ||
        key_map_get(&index->by_key, original->key))
        return true;
    int number = BUFFER_COUNT(index->originals, Original);
    uint64_t shape = shape_of(original);
    index->locator.block = BLOCK;
    index->locator.stride = 1;
    index->has_figures |= !original->opaque;
    Bitmap values = {0};
    bool done = buffer_append(&index->originals, &original, sizeof(Original)) &&
                values_of(&values, image_retain(original)) &&
                locator_add(&index->locator, &values, number, (Point){0}) &&
                key_map_put(&index->by_key, original->key, (void *)original) &&
                (!shape || key_map_put(&index->by_shape, shape, (void *)original));
    bitmap_free(&values);
    return done;
}

void part_index_free(PartIndex *index) {
    EACH(Original, original, index->originals) {
        image_release(*original);
    }
    buffer_free(&index->originals);
    key_map_free(&index->by_key);
    key_map_free(&index->by_shape);
    locator_free(&index->locator);
}

bool part_explains(const Part *part, const Image *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (value_at(image, x, y) && value_at(image, x, y) != part_value(part, x, y))
                return false;
    return true;
}

// Most guesses are wrong, and a few pixels show that.
static bool is_hopeless(const Part *part, const Bitmap *values, Box box) {
    enum { STEP = 3, SLACK = 4 };
    int lead = SLACK;
    for (int y = box.top; y < box.bottom; y += STEP) {
        for (int x = box.left; x < box.right; x += STEP) {
            uint32_t known = part_value(part, x, y), own = bitmap_row(values, y)[x];
            lead += !known || !own ? 0 : own == known ? 1 : -1;
        }
    }
    return lead < 0;
}

// `left` has the values that are not explained yet. An edge to the part's clear pixels agrees with
// any other colour, since a figure may stand on ground.
static Fit fit_of(const Part *part, const Bitmap *values, const Bitmap *left) {
    static const Point steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    Box box = box_intersection(part_box(part), (Box){0, 0, values->width, values->height});
    Fit fit = {0};
    if (is_hopeless(part, values, box))
        return fit;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint32_t known = part_value(part, x, y), own = bitmap_row(values, y)[x];
            if (!known)
                continue;
            bool is_edge = false, agrees = own == known;
            fit.covered += own && !agrees;
            fit.news += agrees && bitmap_row(left, y)[x];
            for (int i = 0; i < COUNT_OF(steps); i++) {
                uint32_t beside = part_value(part, x + steps[i].x, y + steps[i].y),
                         shown = value_in(values, x + steps[i].x, y + steps[i].y);
                if (beside == known || (!beside && part->original->opaque))
                    continue;
                is_edge = true;
                agrees &= beside && shown ? shown == beside : shown != known;
            }
            fit.edges += is_edge;
            fit.agreed_edges += is_edge && agrees;
        }
    }
    return fit;
}

static int merit_of(Fit fit) {
    return fit.news + fit.agreed_edges - 2 * fit.covered;
}

static bool has_its_edges(Fit fit) {
    return fit.agreed_edges * WHOLE_AGREEMENT >= fit.edges * LEAST_AGREEMENT;
}

int part_merit_in(const Part *part, const Bitmap *values) {
    Fit fit = fit_of(part, values, values);
    return fit.agreed_edges >= LEAST_FIGURE_EDGES && has_its_edges(fit) ? max_int(merit_of(fit), 0)
                                                                        : 0;
}

static bool is_convincing(Fit fit, const Part *part, const Image *image) {
    bool is_letter = image->opaque && image->width * image->height < SMALLEST_BAR;
    if (fit.agreed_edges < LEAST_EDGES || fit.news < LEAST_NEWS || (is_letter && fit.covered))
        return false;
    return has_its_edges(fit) || part_explains(part, image);
}

static void take(Parts *parts, Part part, const Bitmap *left) {
    parts->all[parts->count++] = part;
    for (int y = 0; y < left->height; y++)
        for (int x = 0; x < left->width; x++)
            if (bitmap_row(left, y)[x] == part_value(&part, x, y))
                bitmap_row(left, y)[x] = 0;
}

// Guesses go by the whole image, of which each round's parts then drop out.
static int guess_parts(const PartIndex *index, const Bitmap *left, Part guessed[PART_GUESSES]) {
    Bitmap mirrored = {0};
    int count = 0;
    for (int flips = 0; flips <= QUAD_FLIP_X; flips++) {
        if (flips && !values_clear(&mirrored, left->width, left->height))
            break;
        for (int y = 0; flips && y < left->height; y++)
            for (int x = 0; x < left->width; x++)
                bitmap_row(&mirrored, y)[x] = bitmap_row(left, y)[left->width - 1 - x];
        Guess guesses[LOCATOR_GUESSES];
        for (int i = 0, found = locator_guess(&index->locator, flips ? &mirrored : left, guesses);
             i < found; i++)
            guessed[count++] = (Part){
                BUFFER_ITEMS(index->originals, Original)[guesses[i].item],
                point_add(guesses[i].corner, (Point){flips ? left->width - 1 : 0, 0}), flips};
    }
    bitmap_free(&mirrored);
    return count;
}

int part_index_guess(const PartIndex *index, const Image *image, Part guessed[PART_GUESSES]) {
    Bitmap values = {0};
    int count = values_of(&values, image) ? guess_parts(index, &values, guessed) : 0;
    bitmap_free(&values);
    return count;
}

static bool take_best(const PartIndex *index, const Image *image, const Bitmap *values,
                      const Bitmap *left, Parts *parts) {
    Part guessed[PART_GUESSES];
    int best = -1, most = 0;
    for (int i = 0, count = guess_parts(index, left, guessed); i < count; i++) {
        Fit fit = fit_of(&guessed[i], values, left);
        int merit = merit_of(fit);
        if (merit > most && is_convincing(fit, &guessed[i], image)) {
            best = i;
            most = merit;
        }
    }
    if (best >= 0)
        take(parts, guessed[best], left);
    return best >= 0;
}

// It is too thin for a block, and is looked for as whole rows or columns of a figure.
static void take_sliver(const PartIndex *index, const Image *image, const Bitmap *left,
                        Parts *parts) {
    EACH(Original, each, index->originals) {
        Point room = {(*each)->width - image->width, (*each)->height - image->height};
        for (int at = 0; (!room.x || !room.y) && at <= room.x + room.y; at++) {
            Part part = {*each, {room.x ? at : 0, room.y ? at : 0}};
            if (part_explains(&part, image) &&
                fit_of(&part, left, left).agreed_edges >= LEAST_SLIVER_EDGES) {
                take(parts, part, left);
                return;
            }
        }
    }
}

static bool take_recoloured(const PartIndex *index, const Image *image, const Bitmap *left,
                            Parts *parts) {
    uint64_t shape = shape_of(image);
    const Image *original = shape ? key_map_get(&index->by_shape, shape) : NULL;
    Part part = {original, .shift = original ? lowest_index(image) - lowest_index(original) : 0};
    part.is_recoloured = original && image->format == IMAGE_DIRECT && original->key != image->key;
    if (!original || original->width != image->width || original->height != image->height ||
        original->format != image->format || !(part.is_recoloured || part_explains(&part, image)))
        return false;
    take(parts, part, left);
    return true;
}

// A dump takes a figure without the ground around it, however small it is.
static bool take_stripped(const PartIndex *index, const Image *image, const Bitmap *left,
                          Parts *parts) {
    enum { MOST_TRIED = 4 };
    uint32_t tried[MOST_TRIED + 1];
    int count = 0;
    for (int i = 0; max_int(left->width, left->height) <= LONGEST_FRINGED_SIDE &&
                    count < MOST_TRIED && i < left->width * left->height;
         i++) {
        int place = 0;
        for (tried[count] = left->pixels[i]; tried[place] != tried[count];)
            place++;
        if (place < count || !fringe_begins_at(left, i % left->width, i / left->width))
            continue;
        Point corner;
        const Image *stripped = fringe_strip(image, tried[count++], &corner),
                    *original = stripped ? key_map_get(&index->by_key, stripped->key) : NULL;
        image_release(stripped);
        if (original) {
            take(parts, (Part){original, point_subtract((Point){0}, corner)}, left);
            return true;
        }
    }
    return false;
}

void part_index_find(const PartIndex *index, const Image *image, Parts *parts) {
    Bitmap values = {0}, left = {0};
    if (index->originals.size && image->width * image->height <= LARGEST_AREA &&
        values_of(&values, image) && values_of(&left, image)) {
        int given = parts->count;
        for (parts->count = 0; parts->count < given;)
            take(parts, parts->all[parts->count], &left);
        bool is_sliver = !given && min_int(image->width, image->height) < BLOCK &&
                         max_int(image->width, image->height) > BLOCK,
             is_whole = !given && ((!image->opaque && take_stripped(index, image, &left, parts)) ||
                                   (!is_sliver && take_recoloured(index, image, &left, parts)));
        if (!is_whole && is_sliver)
            take_sliver(index, image, &left, parts);
        while (!is_whole && !is_sliver && parts->count < MOST_PARTS &&
               take_best(index, image, &values, &left, parts))
            continue;
    }
    bitmap_free(&values);
    bitmap_free(&left);
}
