#include "capture/capture.h"

#include "base/numbers.h"
#include "capture/bands.h"
#include "capture/progress.h"
#include "capture/residual.h"

#include <stdlib.h>
#include <string.h>

struct Capture {
    Progress real, ahead;
    ImagePool pool;
    Residual residual;
    Buffer quads;
    const Frame *last;
    bool forgives;
    CaptureFault fault;
};

// What is past a limit is left to the residual. A run ahead says nothing: the real one will.
static bool pass_limit(Capture *capture, const Progress *progress, Excess excess, Hook hook,
                       Error *error) {
    if (progress->is_ahead)
        return true;
    if (excess != EXCESS_OF_BYTES && !capture->forgives)
        return error_set(error, ERROR_LIMIT, "%s", excess_text(excess));
    capture->fault = (CaptureFault){hook, excess_text(excess)};
    return true;
}

static bool follow_commands(Capture *capture, Progress *progress, const Screen *screen,
                            Error *error) {
    size_t offset = 0;
    bool done = true;
    pending_count_vbl(&progress->pending);
    for (const Command *command;
         done && (command = command_next(screen->commands, screen->commands_size, &offset));) {
        if (command->kind == COMMAND_PRESENT) {
            done = progress_finish_sheet(progress, command->buffer, &capture->pool, error);
        } else if (command->kind < COMMAND_PRESENT) {
            Excess excess = pending_add(&progress->pending, command);
            done = (!progress->pending.commands.failed || error_no_memory(error)) &&
                   (!excess || pass_limit(capture, progress, excess, command->hook, error));
        }
    }
    return done;
}

static bool waits_for_shown_buffer(const Progress *progress, const Screen *screen) {
    return progress->waiting_count && progress->newest->buffer == screen->buffer;
}

static int count_right(Cover *cover, const Sheet *sheet, const Screen *screen) {
    int right = 0;
    if (!cover_lay(cover, sheet, screen))
        return 0;
    const Tally *tallies = BUFFER_ITEMS(cover->tallies, Tally);
    for (int i = 0; i < BUFFER_COUNT(cover->tallies, Tally); i++)
        right += tallies[i].shown - 2 * tallies[i].wrong;
    return right;
}

// What a game with one screen draws ahead of the beam is in this VBL's picture already; what it
// draws behind the beam is in the next. A run ahead has no pixels, and goes by the last answer.
static void choose_landing(Capture *capture, const Screen *screen) {
    Progress *progress = &capture->real;
    Cover *cover = &capture->residual.cover;
    int gain =
        count_right(cover, progress->newest, screen) - count_right(cover, progress->shown, screen);
    if (gain)
        progress->lands_at_once = gain > 0;
}

// Follows the VBL's commands. `*turned` tells whether the screen has come to show another sheet.
static bool advance(Capture *capture, Progress *progress, const Screen *screen, bool *turned,
                    Error *error) {
    if (screen->is_described)
        return progress_take_description(progress, screen, &capture->pool, turned, error);
    uint32_t step = progress->step;
    *turned = progress_turn_to(progress, screen->buffer);
    if (!follow_commands(capture, progress, screen, error))
        return false;
    if (!waits_for_shown_buffer(progress, screen))
        return true;
    if (!progress->is_ahead)
        choose_landing(capture, screen);
    if (progress->lands_at_once && (*turned = progress_turn_to(progress, screen->buffer)))
        progress->step = step + 1;
    return true;
}

static bool shows_the_same(const Frame *frame, const Screen *screen) {
    return frame && frame->scene.width == screen->width && frame->scene.height == screen->height &&
           !memcmp(frame->picture->pixels, screen->picture, image_byte_size(frame->picture));
}

static bool complete(Capture *capture, const Sheet *sheet, const Screen *screen, Error *error) {
    capture->quads.size = 0;
    return residual_complete(&capture->residual, sheet, screen, &capture->pool, &capture->quads) ||
           error_no_memory(error);
}

static bool make_frame(Capture *capture, const Screen *screen, const Frame **frame, Error *error) {
    Frame draft = progress_draft_frame(&capture->real, screen);
    const Sheet *sheet = capture->real.shown;
    if (!complete(capture, sheet, screen, error))
        return false;
    if (sheet && BUFFER_COUNT(capture->quads, Quad) > SCENE_CAPACITY) {
        Hook last = {BUFFER_ITEMS(sheet->hooks, uint32_t)[sheet->drawn->scene.quad_count - 1]};
        if (!pass_limit(capture, &capture->real, EXCESS_OF_COPIES, last, error) ||
            !complete(capture, NULL, screen, error))
            return false;
    }
    draft.scene.quads = BUFFER_ITEMS(capture->quads, Quad);
    draft.scene.quad_count = BUFFER_COUNT(capture->quads, Quad);
    draft.picture = image_create(IMAGE_DIRECT, screen->width, screen->height, screen->picture);
    *frame = draft.picture ? frame_create(&draft) : NULL;
    image_release(draft.picture);
    if (!*frame)
        return error_no_memory(error);
    frame_release(capture->last);
    capture->last = frame_retain(*frame);
    return true;
}

Capture *capture_create(uint32_t step, Error *error) {
    Capture *capture = allocate(sizeof *capture, error);
    if (capture)
        capture->real.step = step;
    return capture;
}

void capture_destroy(Capture *capture) {
    if (!capture)
        return;
    progress_free(&capture->real);
    progress_free(&capture->ahead);
    frame_release(capture->last);
    image_pool_free(&capture->pool);
    residual_free(&capture->residual);
    buffer_free(&capture->quads);
    free(capture);
}

bool capture_take(Capture *capture, const Screen *screen, const Frame **frame, Error *error) {
    Progress *progress = &capture->real;
    *frame = NULL;
    capture->fault = (CaptureFault){0};
    image_pool_sweep(&capture->pool);
    bool turned;
    if (!advance(capture, progress, screen, &turned, error))
        return false;
    if (!turned && shows_the_same(capture->last, screen))
        return true;
    // Where no hook tells the game's steps, each new picture is one.
    if (!turned && !progress->shown)
        progress->step++;
    return make_frame(capture, screen, frame, error);
}

void capture_forgive(Capture *capture) {
    capture->forgives = true;
}

CaptureFault capture_fault(const Capture *capture) {
    return capture->fault;
}

bool capture_is_hooked(const Capture *capture) {
    return capture->real.shown != NULL;
}

bool capture_fate(const Capture *capture, int quad, QuadFate *fate) {
    const Sheet *sheet = capture->real.shown;
    const Cover *cover = &capture->residual.cover;
    if (!sheet || quad >= BUFFER_COUNT(cover->dropped, bool))
        return false;
    *fate = (QuadFate){BUFFER_ITEMS(sheet->hooks, uint32_t)[quad],
                       BUFFER_ITEMS(cover->dropped, bool)[quad],
                       BUFFER_ITEMS(cover->tallies, Tally)[quad].shown > 0};
    return true;
}

bool capture_begin_ahead(Capture *capture, Error *error) {
    return progress_fork(&capture->ahead, &capture->real) || error_no_memory(error);
}

bool capture_take_ahead(Capture *capture, const Screen *screen, const Frame **frame, Error *error) {
    *frame = NULL;
    bool turned;
    if (!advance(capture, &capture->ahead, screen, &turned, error))
        return false;
    if (!turned)
        return true;
    Frame draft = progress_draft_frame(&capture->ahead, screen);
    capture->quads.size = 0;
    for (int i = 0; i < draft.scene.quad_count; i++)
        if (!bands_append(screen, &draft.scene.quads[i], &capture->quads))
            return error_no_memory(error);
    draft.scene.quads = BUFFER_ITEMS(capture->quads, Quad);
    draft.scene.quad_count = min_int(BUFFER_COUNT(capture->quads, Quad), SCENE_CAPACITY);
    *frame = frame_create(&draft);
    return *frame || error_no_memory(error);
}
