#include "tools/packtool/palette_log.h"

#include "art/painting.h"
#include "art/shelf.h"
#include "base/numbers.h"

#include <string.h>

enum {
    STEADY_VBLS = 16,  // no step of a fade lasts this long
    LONGEST_FADE = 256 // steps
};

// A time with one palette.
typedef struct {
    size_t first; // in the log's colours
    int count;
    uint32_t start, end; // VBLs
} Era;

static Era *era_at(const PaletteLog *log, int number) {
    bool within = number >= 0 && number < BUFFER_COUNT(log->eras, Era);
    return within ? &BUFFER_ITEMS(log->eras, Era)[number] : NULL;
}

static const Colour *colours_of(const PaletteLog *log, const Era *era) {
    return BUFFER_ITEMS(log->colours, Colour) + era->first;
}

bool palette_log_add(PaletteLog *log, const Frame *frame, uint32_t end) {
    const Scene *scene = &frame->scene;
    Era *last = era_at(log, BUFFER_COUNT(log->eras, Era) - 1);
    bool same = last && last->count == scene->colour_count;
    for (int i = 0; i < scene->colour_count; i++) {
        if (last && i < last->count && colours_of(log, last)[i] == scene->palette[i])
            continue;
        log->changed[i] = frame->vbl;
        same = false;
    }
    if (same) {
        last->end = end;
        return true;
    }
    Era era = {log->colours.size / sizeof(Colour), scene->colour_count, frame->vbl, end};
    // One more than there are, so that even an empty palette has an address.
    return (!era.count ||
            buffer_append(&log->colours, scene->palette, era.count * sizeof(Colour))) &&
           buffer_append(&log->colours, &(Colour){0}, sizeof(Colour)) &&
           buffer_append(&log->eras, &era, sizeof era);
}

static int vbls_since(uint32_t start, uint32_t end) {
    return end - start < STEADY_VBLS ? (int)(end - start) : STEADY_VBLS;
}

void palette_log_judge(const PaletteLog *log, const Scene *scene, const Quad *quad, Sight *best) {
    int number = BUFFER_COUNT(log->eras, Era) - 1;
    const Era *era = era_at(log, number);
    bool silhouette = quad->flags & QUAD_SILHOUETTE;
    uint64_t sight = key_vary(number, (uint64_t)quad->palette << 16 |
                                          vbls_since(era->start, era->end) << 1 | silhouette);
    if (sight == best->last_judged)
        return;
    best->last_judged = sight;
    int rest = STEADY_VBLS;
    for (int i = 0; i < IMAGE_CLEAR && quad->palette + i < era->count; i++)
        if (image_uses(quad->image, i))
            rest = min_int(rest, vbls_since(log->changed[quad->palette + i], era->end));
    Swatch swatch;
    swatch_read(&swatch, quad->image, scene, quad);
    int contrast = swatch.used_count == 1 ? colour_distance(swatch.used[0], scene->backdrop)
                                          : swatch_contrast(&swatch);
    int64_t merit = silhouette ? 1 : 2 + (int64_t)contrast * (STEADY_VBLS / 2 + rest);
    // colour_distance is 1 between colours that look the same.
    if (merit > best->merit)
        *best = (Sight){merit, number, quad->palette, rest == STEADY_VBLS && contrast > 1, sight};
}

static int spread(const Colour *colours, int count) {
    int sum = 0;
    for (int i = 1; i < count; i++)
        sum += colour_distance(colours[i], colours[i - 1]);
    return sum;
}

// Whether `faded` is `full` on its way to black or to white.
static bool is_fade_of(const PaletteLog *log, const Era *faded, const Era *full) {
    if (!full || full->count != faded->count)
        return false;
    const Colour *from = colours_of(log, full), *to = colours_of(log, faded);
    bool darker = false, lighter = false;
    for (int i = 0; i < full->count; i++) {
        for (int shift = 0; shift < 24; shift += 8) {
            darker |= (to[i] >> shift & 0xff) < (from[i] >> shift & 0xff);
            lighter |= (to[i] >> shift & 0xff) > (from[i] >> shift & 0xff);
        }
    }
    return darker != lighter && spread(to, full->count) < spread(from, full->count);
}

static int end_of_fade(const PaletteLog *log, int number, int direction) {
    for (int step = 0; step < LONGEST_FADE; step++) {
        if (!is_fade_of(log, era_at(log, number), era_at(log, number + direction)))
            break;
        number += direction;
        const Era *era = era_at(log, number);
        if (vbls_since(era->start, era->end) == STEADY_VBLS)
            break;
    }
    return number;
}

int palette_log_colours(const PaletteLog *log, const Sight *best, const Colour **colours) {
    int number = best->era;
    for (int direction = 1; !best->steady && number == best->era && direction >= -1; direction -= 2)
        number = end_of_fade(log, number, direction);
    const Era *era = era_at(log, number);
    int offset = min_int(best->offset, era->count);
    *colours = colours_of(log, era) + offset;
    return min_int(era->count - offset, IMAGE_CLEAR);
}

void palette_log_free(PaletteLog *log) {
    buffer_free(&log->eras);
    buffer_free(&log->colours);
}
