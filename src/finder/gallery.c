#include "finder/gallery.h"

#include <stdlib.h>

enum { SLACK = 2 }; // pixels by which a side of a figure may differ from its pose's

typedef struct {
    int first, last;
} Range;

// Where a pose may begin along one axis. It may go on beyond an edge of the screen.
static Range range_of_corners(int low, int high, int screen, int side) {
    Range range = {-PLANE_MARGIN, screen + PLANE_MARGIN - side};
    range.last = min_int(range.last, low + SLACK);
    range.first = max_int(range.first, high - SLACK - side);
    if (low > 0 || high == screen)
        range.first = max_int(range.first, low - SLACK);
    if (high < screen || low == 0)
        range.last = min_int(range.last, high + SLACK - side);
    return range;
}

// -1 if the picture differs.
static int count_covered(const KnownPose *pose, const Picture *picture, int corner,
                         const uint16_t *marks) {
    for (const Dot *dot = pose->probes; dot < pose->probes + COUNT_OF(pose->probes); dot++) {
        Tone tone = picture->tones[corner + grid_at(picture->grid, dot->x, dot->y)];
        if (tone != dot->tone && tone != TONE_UNSEEN)
            return -1;
    }
    int covered = 0;
    for (const Dot *dot = pose->dots; dot < pose->dots + pose->dot_count; dot++) {
        int at = corner + grid_at(picture->grid, dot->x, dot->y);
        if (picture->tones[at] != dot->tone && picture->tones[at] != TONE_UNSEEN)
            return -1;
        covered += marks[at] != 0;
    }
    return covered;
}

static bool is_better(const Likeness *a, const Likeness *b) {
    return a->covered != b->covered ? a->covered > b->covered
                                    : b->pose && a->pose->dot_count > b->pose->dot_count;
}

Likeness gallery_find(Gallery *gallery, const Picture *picture, Box box, int dot_count,
                      const uint16_t *marks) {
    const Grid grid = picture->grid;
    const int width = box.right - box.left, height = box.bottom - box.top;
    Likeness best = {0};
    for (KnownPose *pose = gallery->poses; pose < gallery->poses + gallery->count; pose++) {
        // Little of a pose may be beyond the screen, unless it has often been of use.
        int most = pose->uses >= PROVEN_USES ? 3 * max_int(width, height)
                                             : max_int(width, height) + 2 * SLACK;
        if (pose->width < width - 2 * SLACK || pose->height < height - 2 * SLACK ||
            max_int(pose->width, pose->height) > most || pose->dot_count > 3 * dot_count)
            continue;
        Range across = range_of_corners(box.left, box.right, grid.width, pose->width);
        Range down = range_of_corners(box.top, box.bottom, grid.height, pose->height);
        for (int y = down.first; across.first <= across.last && y <= down.last; y++) {
            for (int x = across.first; x <= across.last; x++) {
                Likeness found = {
                    pose, {x, y}, count_covered(pose, picture, grid_at(grid, x, y), marks)};
                best = is_better(&found, &best) ? found : best;
            }
        }
    }
    if (best.pose) {
        best.pose->uses++;
        best.pose->last_use = ++gallery->clock;
    }
    return best;
}

// One that has been of use is kept for longer.
static uint64_t worth_of(const KnownPose *pose) {
    return pose->last_use + (uint64_t)min_int(pose->uses, 16) * 4096;
}

bool gallery_add(Gallery *gallery, const Dot *dots, int count, Box box) {
    Dot *copy = malloc(sizeof *copy * count);
    if (!copy)
        return false;
    for (int i = 0; i < count; i++)
        copy[i] =
            (Dot){(int16_t)(dots[i].x - box.left), (int16_t)(dots[i].y - box.top), dots[i].tone};
    KnownPose *place = gallery->poses + (gallery->count < MOST_POSES ? gallery->count : 0);
    for (int i = 0; gallery->count == MOST_POSES && i < MOST_POSES; i++)
        place = worth_of(&gallery->poses[i]) < worth_of(place) ? &gallery->poses[i] : place;
    gallery->count += gallery->count < MOST_POSES;
    free(place->dots);
    *place = (KnownPose){copy,
                         {copy[count / 2], copy[count / 6], copy[count * 5 / 6]},
                         count,
                         box.right - box.left,
                         box.bottom - box.top,
                         .last_use = ++gallery->clock};
    return true;
}

void gallery_free(Gallery *gallery) {
    for (int i = 0; i < gallery->count; i++)
        free(gallery->poses[i].dots);
    memset(gallery, 0, sizeof *gallery);
}
