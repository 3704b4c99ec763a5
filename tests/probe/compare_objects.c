// Usage: compare_objects WRITTEN.rec DRAFTED.rec, two recordings of one run under two profiles.
// Prints how many of the first's object quads the second captures, of those with a pixel on screen.
#include "base/numbers.h"
#include "record/replay.h"

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 200 };

typedef struct {
    long quads;
    long covered; // every pixel of it is in some object quad, with the same index
    long same;    // one quad has just those pixels
} Counts;

static bool is_object(const Quad *quad) {
    return quad->motion == CLASS_OBJECT && quad->image && !(quad->flags & QUAD_ADDITION);
}

static Box seen_box(const Quad *quad) {
    return box_intersection(box_intersection(quad_box(quad, 1), quad->clip),
                            (Box){0, 0, WIDTH, HEIGHT});
}

static int index_at(const Quad *quad, int x, int y) {
    Box box = quad_box(quad, 1), seen = seen_box(quad);
    if (x < seen.left || x >= seen.right || y < seen.top || y >= seen.bottom)
        return IMAGE_CLEAR;
    int index = quad->image->pixels[(y - box.top) * quad->image->width + x - box.left];
    return index != IMAGE_CLEAR && quad->flags & QUAD_SILHOUETTE ? quad->ink : index;
}

// How many of the quad's pixels the other has too.
static int shared_pixels(const Quad *quad, const Quad *other, bool found[HEIGHT][WIDTH]) {
    Box box = box_intersection(seen_box(quad), seen_box(other));
    int count = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            int index = index_at(quad, x, y);
            bool shared = index != IMAGE_CLEAR && index == index_at(other, x, y);
            count += shared && !(found && found[y][x]);
            if (found)
                found[y][x] |= shared;
        }
    }
    return count;
}

static void count_quad(const Quad *quad, const Scene *drafted, Counts *counts) {
    bool found[HEIGHT][WIDTH] = {0}, same = false;
    int pixels = shared_pixels(quad, quad, NULL), covered = 0;
    for (const Quad *other = drafted->quads; other < drafted->quads + drafted->quad_count;
         other++) {
        if (!is_object(other))
            continue;
        covered += shared_pixels(quad, other, found);
        same |= shared_pixels(quad, other, NULL) == pixels &&
                shared_pixels(other, other, NULL) == pixels;
    }
    counts->quads += pixels > 0;
    counts->covered += pixels && covered == pixels;
    counts->same += pixels && same;
}

int main(int argc, char **argv) {
    Error error = {ERROR_USAGE, "name two recordings"};
    Source *written = argc == 3 ? replay_open(argv[1], &error) : NULL;
    Source *drafted = written ? replay_open(argv[2], &error) : NULL;
    if (!drafted) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    Counts counts = {0};
    uint32_t step = 0;
    const Frame *shown = NULL;
    for (Tick ours, theirs; written->next(written, NULL, 0, &ours, &error) == SOURCE_TICK &&
                            drafted->next(drafted, NULL, 0, &theirs, &error) == SOURCE_TICK;) {
        if (theirs.frame) {
            frame_release(shown);
            shown = frame_retain(theirs.frame);
        }
        if (!ours.frame || ours.frame->step == step || !shown)
            continue;
        step = ours.frame->step;
        for (int i = 0; i < ours.frame->scene.quad_count; i++)
            if (is_object(&ours.frame->scene.quads[i]))
                count_quad(&ours.frame->scene.quads[i], &shown->scene, &counts);
    }
    printf("{\"quads\": %ld, \"covered\": %ld, \"same\": %ld}\n", counts.quads, counts.covered,
           counts.same);
    frame_release(shown);
    written->close(written);
    drafted->close(drafted);
    return 0;
}
