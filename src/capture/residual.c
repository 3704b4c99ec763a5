#include "capture/residual.h"

#include <xxhash.h>

static Tone tone_beneath(const Screen *screen, const CoverPixel *pixel) {
    return pixel->beneath < screen_line_colours(screen) ? pixel->beneath : TONE_UNSEEN;
}

// `under` has the whole picture at first. Returns a bit for each layer that has anything.
static int split_line(const Residual *residual, const Screen *screen, int y, Tone *under,
                      Tone *over) {
    const Cover *cover = &residual->cover;
    const CoverPixel *pixel =
        BUFFER_ITEMS(cover->pixels, CoverPixel) + (ptrdiff_t)y * screen->width;
    const Colour *picture = screen->picture + (ptrdiff_t)y * screen->width;
    // Scenery that moves must not be hidden by plain backdrop.
    Colour bare = cover->first_figure > 0 ? screen->palette[0] : 0;
    bool any_under = false, any_over = false;
    for (int x = 0; x < screen->width; x++, pixel++) {
        bool is_figure = pixel->owner != COVER_NONE && pixel->owner >= cover->first_figure;
        Colour colour = picture[x];
        over[x] = TONE_VOID;
        if (is_figure && pixel->top == colour) {
            under[x] = tone_beneath(screen, pixel);
            colour = tone_colour(&residual->tones, screen, under[x], y);
        } else if (is_figure) {
            over[x] = under[x];
            any_over = true;
        }
        if (colour && colour == (pixel->scenery ? pixel->scenery : bare))
            under[x] = TONE_VOID;
        any_under |= tone_is_drawn(under[x]);
    }
    return any_under | any_over << 1;
}

static void keep_if(Picture **picture, bool is_needed) {
    if (is_needed) {
        picture_seal(*picture);
        return;
    }
    picture_release(*picture);
    *picture = NULL;
}

static uint64_t key_of(const Screen *screen, uint64_t picture_key) {
    uint64_t key = XXH3_64bits_withSeed(screen->palette, sizeof(Colour) * screen->colour_count,
                                        picture_key + screen->vbl);
    return XXH3_64bits_withSeed(screen->line_palettes, screen->line_palettes ? screen->height : 0,
                                key) |
           1;
}

bool residual_take(Residual *residual, const Sheet *sheet, const Screen *screen,
                   uint64_t picture_key, Picture *foreseen) {
    keep_if(&residual->under, false);
    keep_if(&residual->over, false);
    residual->cover.dropped.size = 0;
    uint64_t source = sheet ? 0 : key_of(screen, picture_key);
    if (source && foreseen && foreseen->source == source) {
        residual->under = picture_retain(foreseen);
        return true;
    }
    Picture *under = residual->under = picture_create(screen->width, screen->height, screen->vbl);
    if (!under || !tones_read(&residual->tones, screen, under->grid, under->tones))
        return false;
    if (!sheet) {
        under->source = source;
        picture_seal(under);
        return true;
    }
    Picture *over = residual->over = picture_create(screen->width, screen->height, screen->vbl);
    if (!over || !cover_lay(&residual->cover, sheet, screen))
        return false;
    int used = 0;
    for (int y = 0; y < screen->height; y++) {
        int start = grid_at(under->grid, 0, y);
        used |= split_line(residual, screen, y, under->tones + start, over->tones + start);
    }
    keep_if(&residual->under, used & 1);
    keep_if(&residual->over, used & 2);
    return true;
}

void residual_free(Residual *residual) {
    tones_free(&residual->tones);
    cover_free(&residual->cover);
    picture_release(residual->under);
    picture_release(residual->over);
}
