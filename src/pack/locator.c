#include "pack/locator.h"

#include "base/numbers.h"

#include <string.h>

enum { MOST_POSTINGS = 1 << 21, MOST_VOTES = 8192, MOST_VOTES_OF_A_BLOCK = 1024 };

static const uint64_t across_factor = 0x9e3779b97f4a7c15, down_factor = 0xc2b2ae3d27d4eb4f;

typedef struct {
    int item;
    Point at;
    int before; // the last posting with the same hash, from 1
    int count;  // of those, with this one
} Posting;

typedef struct {
    const Posting *last;
    Point at;
} Hit;

static uint64_t power_of(uint64_t factor, int exponent) {
    uint64_t power = 1;
    while (exponent--)
        power *= factor;
    return power;
}

// At the bottom right pixel of each block. The caller frees them.
static uint64_t *hash_blocks(const Bitmap *values, int block) {
    size_t width = values->width, area = width * values->height;
    uint64_t *hashes = calloc(2 * area, sizeof *hashes);
    const uint64_t across = power_of(across_factor, block), down = power_of(down_factor, block);
    for (int y = 0; hashes && y < values->height; y++) {
        const Colour *row = bitmap_row(values, y);
        uint64_t *own = hashes + y * width, *runs = own + area, run = 0;
        for (int x = 0; x < values->width; x++) {
            runs[x] = run =
                run * across_factor + row[x] - (x >= block ? row[x - block] * across : 0);
            own[x] = (y ? (own - width)[x] * down_factor : 0) + run -
                     (y >= block ? (runs - block * width)[x] * down : 0);
        }
    }
    return hashes;
}

static uint64_t key_of(uint64_t hash) {
    return (hash ^ hash >> 32) | 1;
}

static bool is_plain(const Bitmap *values, int right, int bottom, int block) {
    for (int y = bottom - block + 1; y <= bottom; y++)
        for (int x = right - block + 1; x <= right; x++)
            if (bitmap_row(values, y)[x] != bitmap_row(values, bottom)[right])
                return false;
    return true;
}

static const Posting *posting_at(const Locator *locator, uintptr_t number) {
    return number ? &BUFFER_ITEMS(locator->postings, Posting)[number - 1] : NULL;
}

static bool post(Locator *locator, uint64_t key, int item, Point at) {
    uintptr_t before = (uintptr_t)key_map_get(&locator->lasts, key),
              number = BUFFER_COUNT(locator->postings, Posting) + 1;
    Posting posting = {item, at, (int)before, before ? posting_at(locator, before)->count + 1 : 1};
    return number > MOST_POSTINGS || (buffer_append(&locator->postings, &posting, sizeof posting) &&
                                      // NOLINTNEXTLINE(performance-no-int-to-ptr)
                                      key_map_put(&locator->lasts, key, (void *)number));
}

bool locator_add(Locator *locator, const Bitmap *values, int item, Point corner) {
    if (BUFFER_COUNT(locator->postings, Posting) == MOST_POSTINGS)
        return true;
    uint64_t *hashes = hash_blocks(values, locator->block);
    bool done = hashes;
    for (int y = locator->block - 1; y < values->height; y += locator->stride)
        for (int x = locator->block - 1; done && x < values->width; x += locator->stride)
            done = is_plain(values, x, y, locator->block) ||
                   post(locator, key_of(hashes[(size_t)y * values->width + x]), item,
                        point_add(corner, (Point){x, y}));
    free(hashes);
    return done;
}

static int compare_points(Point a, Point b) {
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

static int rarest_first(const void *left, const void *right) {
    const Hit *a = left, *b = right;
    return a->last->count != b->last->count ? a->last->count - b->last->count
                                            : compare_points(a->at, b->at);
}

static int compare_guesses(const void *left, const void *right) {
    const Guess *a = left, *b = right;
    return a->item != b->item ? a->item - b->item : compare_points(a->corner, b->corner);
}

static void find_hits(const Locator *locator, const Bitmap *values, Buffer *hits) {
    uint64_t *hashes = hash_blocks(values, locator->block);
    for (int y = locator->block - 1; hashes && y < values->height; y++) {
        const uint64_t *row = hashes + (size_t)y * values->width;
        for (int x = locator->block - 1; x < values->width; x++) {
            const Posting *last =
                posting_at(locator, (uintptr_t)key_map_get(&locator->lasts, key_of(row[x])));
            if (last)
                buffer_append(hits, &(Hit){last, {x, y}}, sizeof(Hit));
        }
    }
    free(hashes);
}

// A map of tiles has each block many times over, so the rarest vote first.
static void cast_votes(const Locator *locator, Buffer *hits, Buffer *votes) {
    qsort(hits->bytes, BUFFER_COUNT(*hits, Hit), sizeof(Hit), rarest_first);
    EACH(Hit, hit, *hits) {
        if (BUFFER_COUNT(*votes, Guess) >= MOST_VOTES)
            break;
        const Posting *posting = hit->last;
        for (int i = 0; posting && i < MOST_VOTES_OF_A_BLOCK;
             i++, posting = posting_at(locator, posting->before))
            buffer_append(votes, &(Guess){posting->item, point_subtract(posting->at, hit->at)},
                          sizeof(Guess));
    }
}

static int count_votes(Guess *votes, int total, Guess guesses[LOCATOR_GUESSES]) {
    int tallies[LOCATOR_GUESSES], count = 0;
    qsort(votes, total, sizeof *votes, compare_guesses);
    for (int first = 0, end = 0; first < total; first = end) {
        while (end < total && compare_guesses(&votes[first], &votes[end]) == 0)
            end++;
        if (count == LOCATOR_GUESSES && end - first <= tallies[count - 1])
            continue;
        int place = count < LOCATOR_GUESSES ? count++ : count - 1;
        for (; place && tallies[place - 1] < end - first; place--) {
            tallies[place] = tallies[place - 1];
            guesses[place] = guesses[place - 1];
        }
        tallies[place] = end - first;
        guesses[place] = votes[first];
    }
    return count;
}

int locator_guess(const Locator *locator, const Bitmap *values, Guess guesses[LOCATOR_GUESSES]) {
    Buffer hits = {0}, votes = {0};
    if (locator->postings.size)
        find_hits(locator, values, &hits);
    if (hits.size)
        cast_votes(locator, &hits, &votes);
    int count = votes.size
                    ? count_votes(BUFFER_ITEMS(votes, Guess), BUFFER_COUNT(votes, Guess), guesses)
                    : 0;
    buffer_free(&hits);
    buffer_free(&votes);
    return count;
}

void locator_free(Locator *locator) {
    key_map_free(&locator->lasts);
    buffer_free(&locator->postings);
}
