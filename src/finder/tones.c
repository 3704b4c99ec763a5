#include "finder/tones.h"

#include "base/wide.h"

#include <string.h>

enum {
    MEMO_BITS = 8,
    MOST_WRONG_GUESSES = 8, // one in so many of a line
};

// The tones of colours that were looked up under one palette.
typedef struct {
    int offset;
    Colour palette[UINT8_MAX + 1]; // 0 past its end, which no picture has
    Colour colours[1 << MEMO_BITS];
    Tone tones[1 << MEMO_BITS];
} Memo;

static Tone number_colour(Tones *tones, Colour colour) {
    uint64_t key = colour * UINT64_C(0x9e3779b97f4a7c15); // the map wants its bits well mixed
    Tone known = (Tone)(uintptr_t)key_map_get(&tones->numbers, key);
    if (known || tones_are_used_up(tones))
        return known ? known : TONE_EXCESS;
    uintptr_t tone = TONE_FIRST_COLOUR + BUFFER_COUNT(tones->colours, Colour);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    bool is_kept = key_map_put(&tones->numbers, key, (void *)tone);
    tones->colours.failed |= !is_kept || !buffer_append(&tones->colours, &colour, sizeof colour);
    return (Tone)tone;
}

static Tone look_up(Tones *tones, Memo *memo, const Screen *screen, Colour colour) {
    uint32_t slot = colour * 0x9e3779b1u >> (32 - MEMO_BITS);
    if (memo->colours[slot] == colour)
        return memo->tones[slot];
    int count = screen_line_colours(screen), index = 0;
    while (index < count && memo->palette[index] != colour)
        index++;
    memo->colours[slot] = colour;
    return memo->tones[slot] = index < count ? (Tone)index : number_colour(tones, colour);
}

// Returns how many of the machine's guesses are wrong, and marks those.
WIDE static int take_guesses(const Screen *screen, const Colour *palette, int y, Tone *row) {
    const Colour *colours = screen->picture + (ptrdiff_t)y * screen->width;
    const uint8_t *guesses = screen->indices + (ptrdiff_t)y * screen->width;
    int width = screen->width, wrong = 0;
    Colour differing = 0;
    for (int x = 0; x < width; x++) {
        differing |= palette[guesses[x]] ^ colours[x];
        row[x] = guesses[x];
    }
    for (int x = 0; differing && x < width; x++) {
        wrong += palette[guesses[x]] != colours[x];
        row[x] = palette[guesses[x]] == colours[x] ? row[x] : TONE_NONE;
    }
    return wrong;
}

bool tones_read(Tones *tones, const Screen *screen, Grid grid, Tone *plane) {
    Memo memo = {-1};
    for (int y = 0; y < grid.height; y++) {
        Tone *row = plane + grid_at(grid, 0, y);
        if (memo.offset != screen_line_offset(screen, y)) {
            memo = (Memo){screen_line_offset(screen, y)};
            memcpy(memo.palette, screen->palette + memo.offset,
                   sizeof(Colour) * screen_line_colours(screen));
        }
        int wrong = screen->indices ? take_guesses(screen, memo.palette, y, row) : grid.width;
        // Among wrong guesses, a right one is chance, and would tell equal colours apart.
        bool is_chance = wrong * MOST_WRONG_GUESSES > grid.width;
        for (int x = 0; wrong && x < grid.width; x++)
            if (is_chance || row[x] == TONE_NONE)
                row[x] = look_up(tones, &memo, screen, screen->picture[y * grid.width + x]);
    }
    return !tones->colours.failed;
}

void tones_free(Tones *tones) {
    buffer_free(&tones->colours);
    key_map_free(&tones->numbers);
    *tones = (Tones){0};
}
