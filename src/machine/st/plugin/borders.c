// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari draws all borders. One is shown only if the game opens it and has a picture there, since
// some open one merely to scroll. A change of the refresh rate opens one too, but only once.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

// So that the picture keeps its size through a fade, or a frame in which the trick fails.
enum { LINGERING_VBLS = 250 };

static ssize_t read_trace(void *context, const char *text, size_t size) {
    (void)context;
    static const struct {
        const char *words;
        Border border;
    } signs[] = {{"detect remove top", BORDER_TOP},
                 {"detect remove bottom", BORDER_BOTTOM},
                 {"detect remove left", BORDER_SIDES},
                 {"detect remove right", BORDER_SIDES},
                 {"detect ste left+16", BORDER_SIDES}};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (memmem(text, size, signs[i].words, strlen(signs[i].words)))
            added.is_opened[signs[i].border] = true;
    return (ssize_t)size;
}

FILE *borders_open_trace(void) {
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = read_trace});
    if (stream)
        setvbuf(stream, NULL, _IOLBF, BUFSIZ);
    return stream;
}

// Raster bars colour whole lines, and an open border's colour need not be that of a closed one.
static bool has_picture(const SDL_Surface *surface, Box area, bool is_side) {
    const Colour *pixels = surface->pixels;
    for (int y = area.top; y < area.bottom; y++) {
        Colour plain = pixels[(is_side ? y : area.top) * surface->w + area.left];
        for (int x = area.left; x < area.right; x++)
            if (pixels[y * surface->w + x] != plain)
                return true;
    }
    return false;
}

static bool is_in_use(const SDL_Surface *surface, Box usual, Border border) {
    if (border == BORDER_TOP)
        return has_picture(surface, (Box){0, 0, surface->w, usual.top}, false);
    if (border == BORDER_BOTTOM)
        return has_picture(surface, (Box){0, usual.bottom, surface->w, surface->h}, false);
    return usual.left &&
           (has_picture(surface, (Box){0, 0, usual.left, surface->h}, true) ||
            has_picture(surface, (Box){usual.right, 0, surface->w, surface->h}, true));
}

Box borders_choose(const SDL_Surface *surface, Box usual) {
    uint32_t vbl = added.carried.vbl, *ends = added.carried.border_ends;
    for (Border border = 0; border < BORDERS; border++) {
        bool *was_opened = &added.carried.was_opened[border];
        if (added.is_opened[border] &&
            (ends[border] > vbl || (*was_opened && is_in_use(surface, usual, border))))
            ends[border] = vbl + LINGERING_VBLS;
        *was_opened = added.is_opened[border];
        added.is_opened[border] = false;
    }
    bool has_sides = ends[BORDER_SIDES] > vbl;
    return (Box){has_sides ? 0 : usual.left, ends[BORDER_TOP] > vbl ? 0 : usual.top,
                 has_sides ? surface->w : usual.right,
                 ends[BORDER_BOTTOM] > vbl ? surface->h : usual.bottom};
}
