#include "finder/job.h"

enum { LONGEST_PAUSE = 40 }; // VBLs for which a figure that has hardly moved is shown as one

void drawing_free(Drawing *drawing) {
    plane_free(drawing->grid, drawing->plane);
    plane_free(drawing->grid, drawing->wanted);
    plane_free(drawing->grid, drawing->depths);
    plane_free(drawing->grid, drawing->marks);
    buffer_free(&drawing->shown);
    buffer_free(&drawing->blocks);
    buffer_free(&drawing->sprite);
    buffer_free(&drawing->dots);
    gallery_free(&drawing->gallery);
    *drawing = (Drawing){0};
}

static bool fit_planes(Drawing *drawing, Grid grid) {
    if (grids_are_equal(drawing->grid, grid))
        return true;
    drawing_free(drawing);
    *drawing = (Drawing){grid, plane_create(grid), plane_create(grid), plane_create(grid),
                         plane_create(grid)};
    if (!drawing->plane || !drawing->wanted || !drawing->depths || !drawing->marks) {
        drawing_free(drawing);
        return false;
    }
    plane_fill(grid, drawing->plane, TONE_NONE);
    plane_fill(grid, drawing->wanted, TONE_UNSEEN);
    plane_fill(grid, drawing->depths, HIDDEN | NO_LAYER);
    plane_fill(grid, drawing->marks, 0);
    return true;
}

static bool is_shown(const Analysis *analysis, const Figure *figure, const Figure *heir) {
    if (figure->presence != FIGURE_SEEN)
        return false;
    if (figure->is_sure || (heir && heir->confirms && figure->is_followed))
        return true;
    return figure->moves >= MOVES_TO_STAY ||
           (figure->moves && analysis->picture->vbl - figure->moved_vbl <= LONGEST_PAUSE);
}

static bool choose_figures(const Job *job) {
    Buffer *shown = &job->drawing->shown;
    KeyMap heirs = {0};
    bool done = true;
    for (int i = 0; job->next && done && i < BUFFER_COUNT(job->next->figures, Figure); i++) {
        Figure *heir = BUFFER_ITEMS(job->next->figures, Figure) + i;
        done = heir->presence != FIGURE_SEEN || key_map_put(&heirs, heir->id, heir);
    }
    shown->size = 0;
    EACH(Figure, figure, job->analysis->figures) {
        const Figure *heir = key_map_get(&heirs, figure->id);
        if (is_shown(job->analysis, figure, heir))
            buffer_append(shown, &(Shown){figure, heir}, sizeof(Shown));
    }
    key_map_free(&heirs);
    return done && !shown->failed;
}

// The timeline must know where a figure is that is not shown just now, if it was or will be.
static bool add_other_places(const Job *job) {
    const Shown *shown = BUFFER_ITEMS(job->drawing->shown, Shown);
    int left = BUFFER_COUNT(job->drawing->shown, Shown);
    EACH(Figure, figure, job->analysis->figures) {
        Quad quad = sprite_place(figure->id, figure->anchor);
        if (left && shown->figure == figure)
            shown++, left--;
        else if (figure->age || figure->presence != FIGURE_SEEN)
            buffer_append(job->canvas->quads, &quad, sizeof quad);
    }
    return !job->canvas->quads->failed;
}

bool drawing_add(Drawing *drawing, Canvas *canvas, const Analysis *const *chain, Colour blank,
                 Camera cameras[FRAME_MAX_CAMERAS]) {
    const Analysis *analysis = chain[0], *next = analysis->ends_in_cut ? NULL : chain[1];
    const Job job = {drawing, canvas, chain, analysis, next, analysis->picture->grid};
    if (!fit_planes(drawing, job.grid) || !choose_figures(&job))
        return false;
    if (!analysis->owners && !drawing->shown.size)
        return cells_add_still(canvas, job.grid, analysis->picture->tones, blank) &&
               add_other_places(&job);
    return scenery_add_behind(&job, blank, cameras) && sprites_add_hidden_parts(&job) &&
           sprites_add(&job, true) && scenery_add_in_front(&job) && sprites_add(&job, false) &&
           overlays_add(&job, blank) && add_other_places(&job);
}

bool drawing_add_places(Buffer *quads, const Analysis *analysis,
                        Camera cameras[FRAME_MAX_CAMERAS]) {
    for (int depth = 1; !analysis->ends_in_cut && depth < analysis->layer_count; depth++) {
        const Layer *layer = &analysis->layers[analysis->order[depth]];
        Camera *camera = &cameras[camera_of(analysis->order[depth]) - 1];
        Point travel = point_add(layer->travel, layer->step);
        if (!camera->present)
            *camera = (Camera){true, {(float)-travel.x, (float)-travel.y}};
    }
    EACH(Figure, figure, analysis->figures) {
        Quad quad = sprite_place(figure->id, point_add(figure->anchor, figure->step));
        if (!analysis->ends_in_cut && figure->presence != FIGURE_GONE)
            buffer_append(quads, &quad, sizeof quad);
    }
    return !quads->failed;
}
