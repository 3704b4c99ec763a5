#include "tools/packtool/remake.h"

#include "art/painting.h"

// The same choices as the art cache makes in play.
static bool upscale_view(View *view, const CutMasks *masks, Error *error) {
    const Piece *piece = view->piece;
    const Image *image = piece->image;
    const Image *context = view->context ? image_retain(view->context)
                                         : context_create(image, margin_for(image, piece->motion));
    if (!context)
        return error_no_memory(error);
    const Outline *outline =
        (view->context ? outline_trace : outline_trace_whole)(context, piece_colours(piece));
    image_release(context);
    if (!outline)
        return error_no_memory(error);
    bool done =
        bitmap_resize(&view->art, image->width * masks->scale, image->height * masks->scale, error);
    if (done)
        outline_paint(outline, piece_colours(piece), masks, DITHER_TONE, &view->art);
    outline_release(outline);
    return done;
}

bool remake_view(Remaker *remaker, View *view, int scale, Error *error) {
    const Image *image = view->piece->image;
    CutMasks **masks = &remaker->masks[scale];
    if (scale > 1) {
        *masks = *masks ? *masks : cut_masks_create(scale);
        return *masks ? upscale_view(view, *masks, error) : error_no_memory(error);
    }
    if (!bitmap_resize(&view->art, image->width, image->height, error))
        return false;
    paint_image(image, piece_colours(view->piece), &view->art);
    return true;
}

bool remake_equals(Remaker *remaker, View *view, const Bitmap *art, bool *equals, Error *error) {
    int scale = art->width / view->piece->image->width;
    bool done = scale < 1 || scale > ART_MAX_SCALE || remake_view(remaker, view, scale, error);
    *equals = done && bitmap_equal(art, &view->art);
    bitmap_free(&view->art);
    return done;
}

void remaker_free(Remaker *remaker) {
    for (int scale = 0; scale <= ART_MAX_SCALE; scale++)
        free(remaker->masks[scale]);
}
