#include "capture/residual.h"

#include "base/hash.h"

static Tone tone_beneath(const Screen *screen, const CoverPixel *pixel) {
    return pixel->beneath < screen_line_colours(screen) ? pixel->beneath : TONE_UNSEEN;
}

// A pixel that a quad lies on. Returns whether it goes into the layer on top.
static bool split_pixel(const Residual *residual, const Screen *screen, Point place, Colour bare,
                        Tone *under, Tone *over) {
    const Cover *cover = &residual->cover;
    const int at = place.y * screen->width + place.x;
    const CoverPixel *pixel = BUFFER_ITEMS(cover->pixels, CoverPixel) + at;
    bool is_figure = BUFFER_ITEMS(cover->owners, uint16_t)[at] >= cover->first_figure;
    Colour colour = screen->picture[at];
    bool is_over = is_figure && pixel->top != colour;
    if (is_over) {
        *over = *under;
    } else if (is_figure) {
        *under = tone_beneath(screen, pixel);
        colour = tone_colour(&residual->tones, screen, *under, place.y);
    }
    if (colour && colour == (pixel->scenery ? pixel->scenery : bare))
        *under = TONE_VOID;
    return is_over;
}

// `under` has the whole picture at first. Returns a bit for each layer that has anything.
static int split_line(const Residual *residual, const Screen *screen, int y, Tone *under,
                      Tone *over) {
    const Cover *cover = &residual->cover;
    const int width = screen->width, start = y * width;
    const uint16_t *owners = BUFFER_ITEMS(cover->owners, uint16_t) + start;
    const Colour *picture = screen->picture + start;
    // Scenery that moves must not be hidden by plain backdrop.
    const Colour bare = cover->first_figure > 0 ? screen->palette[0] : 0;
    uint16_t any_under = false, any_over = false;
    for (int x = 0; x < width; x++)
        over[x] = TONE_VOID;
    for (int x = 0; bare && x < width; x++)
        under[x] = ((owners[x] == COVER_NONE) & (picture[x] == bare)) ? TONE_VOID : under[x];
    for (int x = 0; (x = cover_next_owned(cover, start + x, start + width) - start) < width;)
        for (; x < width && owners[x] != COVER_NONE; x++)
            any_over |= split_pixel(residual, screen, (Point){x, y}, bare, under + x, over + x);
    for (int x = 0; x < width; x++)
        any_under |= tone_is_drawn(under[x]);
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
