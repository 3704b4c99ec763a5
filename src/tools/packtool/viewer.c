#include "tools/packtool/viewer.h"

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
    foremost_free(&viewer->foremost);
}

bool viewer_show(Viewer *viewer, const Frame *frame, Error *error) {
    ArtSource source = pack_set_source(viewer->packs);
    viewer->scene = blanks_add(&viewer->blanks, &frame->scene);
    return source.prepare(source.context, &frame->scene, error) &&
           (foremost_find(&viewer->foremost, &viewer->scene) || error_no_memory(error));
}

const PackEntry *viewer_paint_at(const Viewer *viewer, Point pixel, const Quad **quad) {
    const Quad *seen = *quad = foremost_at(&viewer->foremost, &viewer->scene, pixel.x, pixel.y);
    return seen && seen->image
               ? pack_set_paint_at(viewer->packs, &viewer->scene, seen,
                                   quad_pixel_at(seen, quad_box(seen, 1), pixel.x, pixel.y))
               : NULL;
}
