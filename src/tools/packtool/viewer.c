#include "tools/packtool/viewer.h"

#include "base/numbers.h"
#include "base/report.h"

bool viewer_open(Viewer *viewer, const char *pack, const json_t *about, Error *error) {
    *viewer = (Viewer){pack_set_open(
        &(PackSetOptions){&pack, 1, json_text_at(about, "game"), json_text_at(about, "fingerprint"),
                          .scale = 2, .complain = listener_ignore_note},
        error)};
    return viewer->packs;
}

void viewer_close(Viewer *viewer) {
    pack_set_close(viewer->packs);
    blanks_free(&viewer->blanks);
    buffer_free(&viewer->games);
    buffer_free(&viewer->quads);
    foremost_free(&viewer->foremost);
}

// What the profile adds is left out, so all additions that remain are the pack's layers.
static bool list_quads(Viewer *viewer, const Scene *scene) {
    Scene *all = &viewer->scene;
    *all = blanks_add(&viewer->blanks, scene);
    viewer->games.size = viewer->quads.size = 0;
    for (const Quad *quad = all->quads; quad < all->quads + all->quad_count; quad++)
        if (!(quad->flags & QUAD_ADDITION))
            buffer_append(&viewer->games, quad, sizeof *quad);
    all->quads = BUFFER_ITEMS(viewer->games, Quad);
    all->quad_count = BUFFER_COUNT(viewer->games, Quad);
    pack_set_add_layers(viewer->packs, all);
    buffer_append(&viewer->quads, all->quads, sizeof(Quad) * all->quad_count);
    EACH(Quad, quad, viewer->quads) {
        quad->flags &= ~QUAD_ADDITION;
    }
    all->quads = BUFFER_ITEMS(viewer->quads, Quad);
    return !viewer->games.failed && !viewer->quads.failed;
}

bool viewer_show(Viewer *viewer, const Frame *frame, Error *error) {
    ArtSource source = pack_set_source(viewer->packs);
    return source.prepare(source.context, &frame->scene, error) &&
           ((list_quads(viewer, &frame->scene) &&
             foremost_find(&viewer->foremost, &viewer->scene)) ||
            error_no_memory(error));
}

bool viewer_is_blank(const Viewer *viewer, const Quad *quad) {
    for (int i = 0; quad && i < COUNT_OF(viewer->blanks.images); i++)
        if (quad->image == viewer->blanks.images[i])
            return true;
    return !quad || !quad->image;
}

const PackEntry *viewer_paint_at(const Viewer *viewer, Point pixel, const Quad **quad) {
    const Quad *seen = *quad = foremost_at(&viewer->foremost, &viewer->scene, pixel.x, pixel.y);
    return seen && seen->image
               ? pack_set_paint_at(viewer->packs, &viewer->scene, seen,
                                   quad_pixel_at(seen, quad_box(seen, 1), pixel.x, pixel.y))
               : NULL;
}
