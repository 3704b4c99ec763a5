// The part of the screen in which a layer scrolls. Beyond it lies a status bar or a panel, whose
// flat colour would otherwise be taken to move, and carry off what is drawn on it.
#include "finder/layers.h"

enum {
    BAND = 4, // pixels
    MOST_BANDS = 256,
    MOST_CHECKED = 1536,
    LEAST_PROOF = 3, // corners
};

// Along one axis: corners that only move, and that only stand still, less those that do neither.
typedef struct {
    int moving[MOST_BANDS], still[MOST_BANDS];
    int count, first, last; // the last two are of those that move
} Bands;

typedef struct {
    uint8_t row, column;
    int8_t stillness;
} Vote;

static void find_moving_bands(Bands *bands) {
    bands->first = 0;
    bands->last = bands->count - 1;
    while (bands->first < bands->last && bands->moving[bands->first] < LEAST_PROOF)
        bands->first++;
    while (bands->first < bands->last && bands->moving[bands->last] < LEAST_PROOF)
        bands->last--;
}

// From one side inward: how many bands there are up to the last that stands still before any moves.
static int count_still_bands(const Bands *bands, bool is_from_end) {
    int still = 0, found = 0;
    for (int i = 0; i < bands->count; i++) {
        int band = is_from_end ? bands->count - 1 - i : i;
        if (bands->moving[band] >= LEAST_PROOF && 2 * bands->moving[band] > bands->still[band])
            return still >= LEAST_PROOF ? found : 0;
        still += max_int(bands->still[band], 0);
        found = bands->still[band] > 1 ? i + 1 : found;
    }
    return 0;
}

void layer_find_window(const Work *work, Layer *layer) {
    const Grid grid = work->grid;
    const int *corners = BUFFER_ITEMS(work->corners, int), total = BUFFER_COUNT(work->corners, int);
    const int band =
        max_int(BAND, round_up(max_int(grid.width, grid.height), MOST_BANDS) / MOST_BANDS);
    Bands rows = {.count = round_up(grid.height, band) / band},
          columns = {.count = round_up(grid.width, band) / band};
    Vote votes[MOST_CHECKED];
    int count = 0;
    for (int i = 0; i < total; i += total / MOST_CHECKED + 1) {
        bool moves = corner_is_kept(work, corners[i], layer->step),
             stands = corner_is_kept(work, corners[i], (Point){0});
        Vote vote = {(uint8_t)(corners[i] / grid.stride / band),
                     (uint8_t)(corners[i] % grid.stride / band), stands ? 1 : -1};
        rows.moving[vote.row] += moves && !stands;
        columns.moving[vote.column] += moves && !stands;
        if (!moves && !(work->seeds[corners[i]] & SEED_MOVER))
            votes[count++] = vote;
    }
    find_moving_bands(&rows);
    find_moving_bands(&columns);
    // A bar below the layer says nothing of how wide that is.
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        rows.still[vote->row] +=
            vote->column >= columns.first && vote->column <= columns.last ? vote->stillness : 0;
        columns.still[vote->column] +=
            vote->row >= rows.first && vote->row <= rows.last ? vote->stillness : 0;
    }
    // A band may have the edge between the two in it.
    layer->window = (Box){band * (count_still_bands(&columns, false) - 1),
                          band * (count_still_bands(&rows, false) - 1),
                          band * (columns.count - count_still_bands(&columns, true) + 1),
                          band * (rows.count - count_still_bands(&rows, true) + 1)};
}
