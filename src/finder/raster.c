// Finds a raster sky: a backdrop with a colour for each line, which stands while layers rise or
// fall before it. Its bands are flat, so nothing else could tell them from the layers' own.
#include "finder/layers.h"

enum {
    LEAST_SHARE = 6,   // one part in so many of a line has its backdrop
    FEWEST_STEPS = 6,  // from one band to the next
    TALLEST_BAND = 8,  // lines
    FEWEST_MOVERS = 2, // corners in a line
};

typedef struct {
    Tone tone; // TONE_NONE if it has no backdrop
    bool has_old_tone, ends_band, is_proven;
    int movers;
} Line;

static bool is_plain(const Work *work, int at, Tone tone) {
    return !lanes_any(~(lanes_are(work->now + at, tone) & lanes_are(work->next + at, tone)));
}

// Of the stretches that are plain and stay so, the majority's.
static Line read_line(const Work *work, int y, Tone old) {
    const int first = grid_at(work->grid, 0, y), end = first + work->grid.width;
    Line line = {TONE_NONE};
    int lead = 0, count = 0;
    for (int at = first; at < end; at += LANES) {
        line.has_old_tone |= lanes_any(lanes_are(work->now + at, old));
        if (!tone_is_drawn(work->now[at]) || !is_plain(work, at, work->now[at]))
            continue;
        line.tone = lead ? line.tone : work->now[at];
        lead += line.tone == work->now[at] ? 1 : -1;
    }
    for (int at = first; at < end; at += LANES)
        count += is_plain(work, at, line.tone) * LANES;
    line.tone = count * LEAST_SHARE >= work->grid.width ? line.tone : TONE_NONE;
    return line;
}

// Whether a long edge stands between this line's backdrop and the next's.
static bool ends_band(const Work *work, const Line *lines, int y) {
    const Grid grid = work->grid;
    int count = 0;
    for (int at = grid_at(grid, 0, y);
         lines[y].tone != lines[y + 1].tone && at < grid_at(grid, grid.width, y); at += LANES)
        count += is_plain(work, at, lines[y].tone) &&
                 is_plain(work, at + grid.stride, lines[y + 1].tone);
    return count * LANES * LEAST_SHARE >= grid.width;
}

static int mark_band_ends(const Work *work, Line *lines) {
    int count = 0;
    for (int y = 0; y < work->grid.height - 1; y++)
        count += lines[y].ends_band = ends_band(work, lines, y);
    return count;
}

static void prove_lines(const Work *work, Line *lines, Point step) {
    const int height = work->grid.height;
    for (int y = 0; y < height - 1; y++)
        lines[y].movers = 0;
    EACH(int, at, work->corners) {
        Line *line = &lines[*at / work->grid.stride];
        line->movers += line->ends_band && corner_is_kept(work, *at, step) &&
                        !corner_is_kept(work, *at, (Point){step.x}) &&
                        !corner_is_kept(work, *at, (Point){0});
    }
    int steps = 0;
    for (int y = 0; y < height - 1; y++)
        steps += lines[y].movers >= FEWEST_MOVERS;
    for (int y = 0; steps >= FEWEST_STEPS && y < height - 1; y++)
        for (int near = max_int(y + 1 - TALLEST_BAND, 0);
             lines[y].movers >= FEWEST_MOVERS && near <= min_int(y + TALLEST_BAND, height - 1);
             near++)
            lines[near].is_proven = true;
}

// It is known to go on behind whatever hides it.
static void lay_ground(const Work *work, int y, Tone tone) {
    Tone *ground = work->result->layers[STILL].ground;
    for (int at = grid_at(work->grid, 0, y); at < grid_at(work->grid, work->grid.width, y); at++)
        ground[at] = work->now[at] == tone || ground[at] == GROUND_UNKNOWN ? tone : ground[at];
}

bool raster_find(Work *work) {
    Analysis *result = work->result;
    const Buffer *old = work->before ? &work->before->raster : &(Buffer){0};
    bool rises = false, has_any = false;
    for (int depth = 1; depth < result->layer_count; depth++)
        rises |= result->layers[result->order[depth]].step.y != 0;
    if (result->layer_count == 1 || (!rises && !old->size))
        return true;
    if (!work->next)
        return buffer_append(&result->raster, old->bytes, old->size);
    work->list.size = 0;
    Line *lines = buffer_extend(&work->list, sizeof *lines * work->grid.height);
    Tone *tones = buffer_extend(&result->raster, sizeof *tones * work->grid.height);
    if (!lines || !tones)
        return false;
    for (int y = 0; y < work->grid.height; y++) {
        tones[y] = old->size ? BUFFER_ITEMS(*old, Tone)[y] : TONE_NONE;
        lines[y] = read_line(work, y, tones[y]);
    }
    bool has_bands = rises && mark_band_ends(work, lines) >= FEWEST_STEPS;
    for (int depth = 1; has_bands && depth < result->layer_count; depth++)
        if (result->layers[result->order[depth]].step.y)
            prove_lines(work, lines, result->layers[result->order[depth]].step);
    for (int y = 0; y < work->grid.height; y++) {
        if (!lines[y].has_old_tone)
            tones[y] = lines[y].is_proven ? lines[y].tone : TONE_NONE;
        if (tones[y] != TONE_NONE)
            lay_ground(work, y, tones[y]);
        has_any |= tones[y] != TONE_NONE;
    }
    if (!has_any)
        buffer_free(&result->raster);
    return true;
}
