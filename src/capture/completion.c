#include "capture/completion.h"

#include "base/numbers.h"
#include "capture/bands.h"

#include <string.h>

static void drop_draft(Draft *draft) {
    frame_release(draft->frame);
    picture_release(draft->under);
    *draft = (Draft){.line_palettes = draft->line_palettes};
}

static void drop_foreseen(Completion *completion, int count) {
    for (int i = 0; i < count; i++)
        picture_release(completion->foreseen[i]);
    completion->foreseen_count -= count;
    memmove(completion->foreseen, completion->foreseen + count,
            sizeof(Picture *) * completion->foreseen_count);
}

void completion_forget_foreseen(Completion *completion) {
    drop_foreseen(completion, completion->foreseen_count);
}

void completion_forget(Completion *completion) {
    completion_forget_foreseen(completion);
    completion->shown_key = 0;
    if (completion->finder)
        finder_forget(completion->finder);
}

void completion_free(Completion *completion) {
    finder_destroy(completion->finder);
    drop_draft(&completion->draft);
    completion_forget_foreseen(completion);
    outlook_release(&completion->outlook);
    buffer_free(&completion->draft.line_palettes);
    buffer_free(&completion->found);
    buffer_free(&completion->quads);
}

bool completion_begin(Completion *completion, const Frame *frame, Picture *under, int place,
                      bool lands, const Screen *screen) {
    Draft *draft = &completion->draft;
    drop_draft(draft);
    *draft = (Draft){frame, picture_retain(under), place,
                     lands, draft->line_palettes,  screen->palette_size};
    draft->line_palettes.size = 0;
    int past = 0;
    while (past < completion->foreseen_count && completion->foreseen[past]->vbl <= frame->vbl)
        past++;
    drop_foreseen(completion, past);
    return !screen->line_palettes ||
           buffer_append(&draft->line_palettes, screen->line_palettes, screen->height);
}

void completion_foresee(Completion *completion, Picture *under) {
    if (under && completion->foreseen_count < LOOKAHEAD_VBLS)
        completion->foreseen[completion->foreseen_count++] = picture_retain(under);
}

static Screen screen_of(const Draft *draft) {
    const Scene *scene = &draft->frame->scene;
    return (Screen){.width = scene->width,
                    .height = scene->height,
                    .picture = image_colours(draft->frame->picture),
                    .palette = scene->palette,
                    .colour_count = scene->colour_count,
                    .line_palettes = draft->line_palettes.size ? draft->line_palettes.bytes : NULL,
                    .palette_size = draft->palette_size};
}

// A copy of `frame`, with what was found put in at `place`. `screen` may be NULL.
static const Frame *join(Completion *completion, Frame frame, int place, const Screen *screen) {
    Buffer *quads = &completion->quads;
    quads->size = 0;
    buffer_append(quads, frame.scene.quads, sizeof(Quad) * place);
    EACH(Quad, quad, completion->found) {
        if (screen && quad->motion != CLASS_RESIDUAL && quad->image)
            bands_append(screen, quad, quads);
        else
            buffer_append(quads, quad, sizeof *quad);
    }
    buffer_append(quads, frame.scene.quads + place,
                  sizeof(Quad) * (frame.scene.quad_count - place));
    frame.scene.quads = BUFFER_ITEMS(*quads, Quad);
    frame.scene.quad_count = BUFFER_COUNT(*quads, Quad);
    return quads->failed ? NULL : frame_create(&frame);
}

// NULL when memory runs out.
static const Frame *draw(Completion *completion, const Tones *tones, ImagePool *pool, bool finds,
                         bool rests) {
    const Draft *draft = &completion->draft;
    const Screen screen = screen_of(draft);
    Frame frame = *draft->frame;
    Canvas canvas = {tones, &screen, pool, &completion->found};
    Colour blank = draft->place ? 0 : frame.scene.backdrop;
    completion->found.size = 0;
    bool done = finds ? finder_draw(completion->finder, &canvas, blank, frame.cameras)
                      : cells_add_still(&canvas, draft->under->grid, draft->under->tones, blank);
    buffer_free(&canvas.pixels);
    EACH(Quad, quad, completion->found) {
        quad->flags |= rests && quad->flags & QUAD_PACK_ONLY ? QUAD_AT_REST : 0;
    }
    const Frame *whole = done ? join(completion, frame, draft->place, &screen) : NULL;
    if (!finds || !whole || whole->scene.quad_count <= SCENE_CAPACITY)
        return whole;
    frame_release(whole);
    return NULL;
}

// How many of the outlook's first frames have their picture.
static int count_foreseen(const Completion *completion, const Outlook *outlook) {
    int count = 0;
    while (outlook && count < min_int(outlook->count, completion->foreseen_count) &&
           completion->foreseen[count]->vbl == outlook->frames[count]->vbl)
        count++;
    return count;
}

// What the finder has not come to yet is left out, or its figures would seem to vanish there.
static bool complete_outlook(Completion *completion, Outlook *outlook, int placed, int foreseen) {
    Outlook *whole = &completion->outlook;
    *whole = *outlook;
    if (placed < foreseen) {
        outlook->count = placed;
        whole->until = outlook->frames[placed - 1]->time;
    }
    for (whole->count = 0; whole->count < outlook->count; whole->count++) {
        Frame frame = *outlook->frames[whole->count];
        completion->found.size = 0;
        if ((whole->count < placed &&
             !finder_place(completion->finder, whole->count, &completion->found, frame.cameras)) ||
            !(whole->frames[whole->count] = join(completion, frame, 0, NULL)))
            return false;
    }
    *outlook = *whole;
    return true;
}

// Colours without a number cannot be told apart, so the finder is not shown those.
static bool show_draft(Completion *completion, const Tones *tones) {
    Picture *under = tones_are_used_up(tones) ? NULL : completion->draft.under;
    completion->shown_key = picture_key(under);
    return finder_show(completion->finder, under);
}

bool completion_finish(Completion *completion, const Tones *tones, ImagePool *pool,
                       const Frame **frame, Outlook *outlook, Error *error) {
    const Draft *draft = &completion->draft;
    outlook_release(&completion->outlook);
    completion->outlook.count = 0;
    if (completion->finder && draft->lands && !show_draft(completion, tones))
        return error_no_memory(error);
    if (completion->shown_key && (outlook || draft->lands)) {
        int foreseen = count_foreseen(completion, outlook);
        int placed = finder_foresee(completion->finder, completion->foreseen, foreseen);
        if (placed < 0 ||
            (outlook && placed && !complete_outlook(completion, outlook, placed, foreseen)))
            return error_no_memory(error);
    }
    *frame = NULL;
    if (draft->under && draft->under->key == completion->shown_key)
        *frame = draw(completion, tones, pool, true, outlook && !outlook->count);
    if (draft->frame && !*frame)
        *frame =
            draft->under ? draw(completion, tones, pool, false, false) : frame_retain(draft->frame);
    bool done = *frame || !draft->frame || error_no_memory(error);
    drop_draft(&completion->draft);
    return done;
}
