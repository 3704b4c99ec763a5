// A pack may have art for the cells of a whole still screen. Where layers and figures have come to
// rest, those cells are laid over them, to be drawn if it has.
#include "finder/job.h"

static bool has_found_things(const Job *job, Box cell) {
    for (int y = cell.top; y < cell.bottom; y++) {
        for (int x = cell.left, at = grid_at(job->grid, x, y); x < cell.right;
             x += LANES, at += LANES) {
            Lanes depths = lanes_load(job->drawing->depths + at);
            if (lanes_any((depths != 0) & (depths != IN_FRONT) &
                          ~lanes_are(job->analysis->picture->tones + at, TONE_UNSEEN)))
                return true;
        }
    }
    return false;
}

static bool stays_the_same(const Job *job, Box cell) {
    const Tone *tones = job->analysis->picture->tones;
    for (int i = 1; job_reaches(job, i); i++)
        for (int y = cell.top, at = grid_at(job->grid, cell.left, y); y < cell.bottom;
             y++, at += job->grid.stride)
            if (memcmp(tones + at, job->chain[i]->picture->tones + at,
                       sizeof *tones * (cell.right - cell.left)) != 0)
                return false;
    return true;
}

static bool is_crossed(const Job *job, Box cell) {
    EACH(Shown, shown, job->drawing->shown) {
        Point step = shown->figure->step;
        if (point_length(step) &&
            boxes_overlap(cell, box_grown(shown->figure->box, abs(step.x), abs(step.y))))
            return true;
    }
    return false;
}

bool overlays_add(const Job *job, Colour blank) {
    const Grid grid = job->grid;
    Buffer *quads = job->canvas->quads;
    int first = BUFFER_COUNT(*quads, Quad);
    for (int y = 0; y < grid.height; y += RESIDUAL_CELL) {
        for (int x = 0; x < grid.width; x += RESIDUAL_CELL) {
            Box cell = {x, y, min_int(x + RESIDUAL_CELL, grid.width),
                        min_int(y + RESIDUAL_CELL, grid.height)};
            if (stays_the_same(job, cell) && has_found_things(job, cell) &&
                !is_crossed(job, cell) &&
                !cells_add_one_still(job->canvas, grid, job->analysis->picture->tones,
                                     (Point){x, y}, job->next ? blank : 0))
                return false;
        }
    }
    for (int i = first; i < BUFFER_COUNT(*quads, Quad); i++)
        BUFFER_ITEMS(*quads, Quad)[i].flags = QUAD_FOUND | QUAD_PACK_ONLY;
    return true;
}
