// Gives the figures as quads.
#include "finder/job.h"

enum {
    FEW_BYTES = 16,
    SMALLEST_POSE = 16, // dots
};

Quad sprite_place(uint64_t id, Point anchor) {
    Quad quad = quad_at(NULL, (float)anchor.x, (float)anchor.y);
    quad.id = id;
    quad.size = (Vec2){0};
    quad.flags = QUAD_FOUND | QUAD_GUESSED_ID;
    return quad;
}

static Box box_of_dots(const Dot *dots, int count) {
    Box box = {INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
    for (const Dot *dot = dots; dot < dots + count; dot++)
        box = (Box){min_int(box.left, dot->x), min_int(box.top, dot->y),
                    max_int(box.right, dot->x + 1), max_int(box.bottom, dot->y + 1)};
    return box;
}

// Appends a quad that has these dots and goes with the figure.
static bool add_dots(const Job *job, const Figure *figure, const Dot *dots, int count) {
    if (!count)
        return true;
    Box box = box_of_dots(dots, count);
    // Images of so few bytes can have one key in two shapes, so they are all made square. Their
    // clear edge also lets the upscaler round them.
    if ((box.right - box.left) * (box.bottom - box.top) <= FEW_BYTES) {
        int side = box_longer_side(box) + 1;
        box = (Box){box.left, box.top, box.left + side, box.top + side};
    }
    int width = box.right - box.left, height = box.bottom - box.top;
    job->drawing->sprite.size = 0;
    Tone *tones = buffer_extend(&job->drawing->sprite, sizeof *tones * width * height);
    if (!tones)
        return false;
    for (int i = 0; i < width * height; i++)
        tones[i] = TONE_CLEAR;
    for (const Dot *dot = dots; dot < dots + count; dot++)
        tones[(dot->y - box.top) * width + dot->x - box.left] = dot->tone;
    // Without an identity it stands, where it would otherwise fly on into the cut.
    Quad quad = sprite_place(job->analysis->ends_in_cut ? 0 : figure->id, figure->anchor);
    quad.image = cells_cut(job->canvas, tones, width, box, &(ImageFormat){IMAGE_INDEXED});
    quad.size = (Vec2){(float)width, (float)height};
    quad.origin = (Vec2){(float)(figure->anchor.x - box.left), (float)(figure->anchor.y - box.top)};
    return quad.image && buffer_append(job->canvas->quads, &quad, sizeof quad);
}

static void mark_dots(const Job *job, const Figure *figure, uint16_t mark) {
    EACH_DOT(dot, job->analysis, figure) {
        job->drawing->marks[grid_at(job->grid, dot->x, dot->y)] = mark;
    }
}

static bool is_hidden(const Job *job, int at) {
    return job->drawing->depths[at] >= IN_FRONT && !job->drawing->marks[at];
}

// What the next picture has of a figure, and this one hides: beyond the screen's edge, under the
// front, or under another figure. Without it, a gap would open as the figure comes out.
static bool add_hidden_part(const Job *job, const Shown *shown) {
    const Figure *figure = shown->figure;
    const int sides[] = {-1, 1, -job->grid.stride, job->grid.stride};
    Buffer *dots = &job->drawing->dots;
    dots->size = 0;
    mark_dots(job, figure, 1);
    EACH_DOT(dot, job->next, shown->heir) {
        Dot was = {(int16_t)(dot->x - figure->step.x), (int16_t)(dot->y - figure->step.y),
                   dot->tone};
        int at = grid_at(job->grid, was.x, was.y);
        if (is_hidden(job, at))
            buffer_append(dots, &was, sizeof was);
    }
    // It reaches under the figure itself, so that no seam shows once both are upscaled.
    for (int i = 0, count = BUFFER_COUNT(*dots, Dot); i < count; i++) {
        for (int side = 0; side < COUNT_OF(sides); side++) {
            Dot dot = BUFFER_ITEMS(*dots, Dot)[i];
            int at = grid_at(job->grid, dot.x, dot.y) + sides[side];
            if (job->drawing->marks[at])
                buffer_append(dots,
                              &(Dot){(int16_t)(at % job->grid.stride),
                                     (int16_t)(at / job->grid.stride),
                                     job->analysis->picture->tones[at]},
                              sizeof dot);
        }
    }
    mark_dots(job, figure, 0);
    return !dots->failed &&
           add_dots(job, figure, BUFFER_ITEMS(*dots, Dot), BUFFER_COUNT(*dots, Dot));
}

bool sprites_add_hidden_parts(const Job *job) {
    EACH(Shown, shown, job->drawing->shown) {
        if (shown->heir && shown->figure->is_followed && !add_hidden_part(job, shown))
            return false;
    }
    return true;
}

// Lists the pose's dots where they lie, and then those of the figure that it lacks.
static bool list_with_pose(const Job *job, const Figure *figure, const Likeness *likeness) {
    Buffer *dots = &job->drawing->dots;
    dots->size = 0;
    for (int i = 0; likeness->pose && i < likeness->pose->dot_count; i++) {
        Dot dot = likeness->pose->dots[i];
        dot = (Dot){(int16_t)(dot.x + likeness->corner.x), (int16_t)(dot.y + likeness->corner.y),
                    dot.tone};
        job->drawing->marks[grid_at(job->grid, dot.x, dot.y)] = 0;
        buffer_append(dots, &dot, sizeof dot);
    }
    EACH_DOT(dot, job->analysis, figure) {
        if (job->drawing->marks[grid_at(job->grid, dot->x, dot->y)])
            buffer_append(dots, dot, sizeof *dot);
    }
    mark_dots(job, figure, 0);
    return !dots->failed;
}

static bool add_figure(const Job *job, const Figure *figure) {
    Drawing *drawing = job->drawing;
    if (figure->dot_count < SMALLEST_POSE || box_longer_side(figure->box) > LARGEST_POSE)
        return add_dots(job, figure, figure_dots(job->analysis, figure), figure->dot_count);
    mark_dots(job, figure, 1);
    Likeness likeness = gallery_find(&drawing->gallery, job->analysis->picture, figure->box,
                                     figure->dot_count, drawing->marks);
    if (3 * likeness.covered < 2 * figure->dot_count)
        likeness = (Likeness){0};
    if (!list_with_pose(job, figure, &likeness))
        return false;
    const Dot *dots = BUFFER_ITEMS(drawing->dots, Dot);
    int count = BUFFER_COUNT(drawing->dots, Dot), extra = figure->dot_count - likeness.covered;
    // A little more than a proven pose is likely to be something else that touches it.
    int apart = likeness.pose && likeness.pose->uses >= PROVEN_USES && 8 * extra < figure->dot_count
                    ? extra
                    : 0;
    Box box = box_of_dots(dots, count),
        inner = box_grown((Box){0, 0, job->grid.width, job->grid.height}, -1, -1);
    if (extra && figure->is_alone && box_encloses(inner, box) &&
        box_longer_side(box) <= LARGEST_POSE && !gallery_add(&drawing->gallery, dots, count, box))
        return false;
    return add_dots(job, figure, dots, count - apart) &&
           add_dots(job, figure, dots + count - apart, apart);
}

bool sprites_add(const Job *job, bool are_beneath) {
    EACH(Shown, shown, job->drawing->shown) {
        if (shown->figure->lies_beneath == are_beneath && !add_figure(job, shown->figure))
            return false;
    }
    return true;
}
