#include "pack/locator.h"

#include "base/numbers.h"

#include <string.h>

enum {
    MOST_POSTINGS = 1 << 21,
    MOST_VOTES = 8192,
    LEAST_VOTES = 1024,
    PIXELS_OF_A_VOTE = 4,
    MOST_VOTES_OF_A_BLOCK = 1024
};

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

typedef struct {
    Guess guess;
    int votes;
} Tally;

typedef struct {
    Tally *tallies;  // in the order of their first votes
    uint16_t *slots; // a hash table of their numbers, from 1
    int count, votes, enough;
    unsigned mask;
} Ballot;

static void vote(Ballot *ballot, Guess guess) {
    unsigned slot =
        (unsigned)((point_bits(guess.corner) + guess.item * down_factor) * across_factor >> 40);
    for (;; slot++) {
        uint16_t *number = &ballot->slots[slot & ballot->mask];
        if (!*number) {
            ballot->tallies[ballot->count] = (Tally){guess};
            *number = (uint16_t)++ballot->count;
        }
        Tally *tally = &ballot->tallies[*number - 1];
        if (tally->guess.item == guess.item && points_equal(tally->guess.corner, guess.corner)) {
            tally->votes++;
            ballot->votes++;
            return;
        }
    }
}

// A map of tiles has each block many times over, so the rarest vote first.
static void cast_votes(const Locator *locator, const Buffer *hits, Ballot *ballot) {
    int left = BUFFER_COUNT(*hits, Hit);
    for (int rarity = 1; left; rarity *= 2) {
        EACH(Hit, hit, *hits) {
            const Posting *posting = hit->last;
            if (posting->count < rarity || posting->count >= 2 * rarity)
                continue;
            if (ballot->votes >= ballot->enough)
                return;
            for (int i = 0; posting && i < MOST_VOTES_OF_A_BLOCK;
                 i++, posting = posting_at(locator, posting->before))
                vote(ballot, (Guess){posting->item, point_subtract(posting->at, hit->at)});
            left--;
        }
    }
}

static int list_winners(const Ballot *ballot, Guess guesses[LOCATOR_GUESSES]) {
    int votes[LOCATOR_GUESSES], count = 0;
    for (const Tally *tally = ballot->tallies; tally < ballot->tallies + ballot->count; tally++) {
        if (count == LOCATOR_GUESSES && tally->votes <= votes[count - 1])
            continue;
        int place = count < LOCATOR_GUESSES ? count++ : count - 1;
        for (; place && votes[place - 1] < tally->votes; place--) {
            votes[place] = votes[place - 1];
            guesses[place] = guesses[place - 1];
        }
        votes[place] = tally->votes;
        guesses[place] = tally->guess;
    }
    return count;
}

int locator_guess(const Locator *locator, const Bitmap *values, Guess guesses[LOCATOR_GUESSES]) {
    Buffer hits = {0};
    if (locator->postings.size)
        find_hits(locator, values, &hits);
    int enough =
            clamp_int(values->width * values->height / PIXELS_OF_A_VOTE, LEAST_VOTES, MOST_VOTES),
        most = 0, slots = 2, count = 0;
    EACH(Hit, hit, hits) {
        most = min_int(most + hit->last->count, enough + MOST_VOTES_OF_A_BLOCK);
    }
    while (slots < 2 * most)
        slots *= 2;
    Ballot ballot = {malloc(sizeof(Tally) * (most + 1)), calloc(slots, sizeof(uint16_t)),
                     .enough = enough, .mask = slots - 1};
    if (ballot.tallies && ballot.slots) {
        cast_votes(locator, &hits, &ballot);
        count = list_winners(&ballot, guesses);
    }
    free(ballot.tallies);
    free(ballot.slots);
    buffer_free(&hits);
    return count;
}

void locator_free(Locator *locator) {
    key_map_free(&locator->lasts);
    buffer_free(&locator->postings);
}
