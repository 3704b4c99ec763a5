// The part of the screen in which a layer scrolls. Beyond it lies a status bar or a panel, whose
// flat colour would otherwise be taken to move, and carry off what is drawn on it.
#include "finder/layers.h"

enum {
    BAND = 4, // pixels
    MOST_BANDS = 256,
    MOST_CHECKED = 1536,
    LEAST_PROOF = 3, // corners
};

// Corners that only move, and that only stand still, less those that do neither.
typedef struct {
    int moving[MOST_BANDS], still[MOST_BANDS];
} Bands;

// From one side inward: how many bands there are up to the last that stands still before any moves.
static int count_still_bands(const Bands *bands, int count, bool is_from_end) {
    int still = 0, found = 0;
    for (int i = 0; i < count; i++) {
        int band = is_from_end ? count - 1 - i : i;
        if (bands->moving[band] >= LEAST_PROOF && 2 * bands->moving[band] > bands->still[band])
            return still >= LEAST_PROOF ? found : 0;
        still += max_int(bands->still[band], 0);
        found = bands->still[band] > 1 ? i + 1 : found;
    }
    return 0;
}

void layer_find_window(const Work *work, Layer *layer) {
    const Grid grid = work->grid;
    const int *corners = BUFFER_ITEMS(work->corners, int), count = BUFFER_COUNT(work->corners, int);
    const int band =
        max_int(BAND, round_up(max_int(grid.width, grid.height), MOST_BANDS) / MOST_BANDS);
    Bands rows = {0}, columns = {0};
    for (int i = 0; i < count; i += count / MOST_CHECKED + 1) {
        bool moves = corner_is_kept(work, corners[i], layer->step);
        bool stands = corner_is_kept(work, corners[i], (Point){0});
        if ((moves && stands) || work->seeds[corners[i]] & SEED_MOVER)
            continue;
        int vote = stands ? 1 : -1;
        rows.moving[corners[i] / grid.stride / band] += moves;
        rows.still[corners[i] / grid.stride / band] += moves ? 0 : vote;
        columns.moving[corners[i] % grid.stride / band] += moves;
        columns.still[corners[i] % grid.stride / band] += moves ? 0 : vote;
    }
    int across = round_up(grid.width, band) / band, down = round_up(grid.height, band) / band;
    layer->window = (Box){band * count_still_bands(&columns, across, false),
                          band * count_still_bands(&rows, down, false),
                          band * (across - count_still_bands(&columns, across, true)),
                          band * (down - count_still_bands(&rows, down, true))};
    // A band may have the edge between the two in it.
    layer->window = box_grown(layer->window, band, band);
}
