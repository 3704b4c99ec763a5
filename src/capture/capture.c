#include "capture/capture.h"

#include "base/numbers.h"
#include "capture/bands.h"
#include "capture/completion.h"
#include "capture/progress.h"
#include "capture/residual.h"

#include <stdlib.h>
#include <string.h>

struct Capture {
    Progress real, ahead;
    ImagePool pool;
    Residual residual;
    Buffer quads;
    const Image *picture; // the last
    float pixel_shape;    // of that
    Completion completion;
    bool follows_commands, needs_pictures, forgives;
    CaptureFault fault;
};

const char *const capture_mode_names[CAPTURE_MODE_COUNT + 1] = {"all", "pictures", "hooks", "none"};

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
// draws behind the beam is in the next.
static void choose_landing(Capture *capture, Progress *progress, const Screen *screen) {
    Cover *cover = &capture->residual.cover;
    int gain =
        count_right(cover, progress->newest, screen) - count_right(cover, progress->shown, screen);
    if (gain)
        progress->lands_at_once = gain > 0;
}

// Follows the VBL's commands. `*turned` tells whether the screen has come to show another sheet.
static bool advance(Capture *capture, Progress *progress, const Screen *screen, bool *turned,
                    Error *error) {
    *turned = false;
    if (!capture->follows_commands)
        return true;
    if (screen->is_described)
        return progress_take_description(progress, screen, &capture->pool, turned, error);
    uint32_t step = progress->step;
    *turned = progress_turn_to(progress, screen->buffer);
    if (!follow_commands(capture, progress, screen, error))
        return false;
    if (!waits_for_shown_buffer(progress, screen))
        return true;
    choose_landing(capture, progress, screen);
    if (progress->lands_at_once && (*turned = progress_turn_to(progress, screen->buffer)))
        progress->step = step + 1;
    return true;
}

static bool finds(const Capture *capture) {
    return capture->completion.finder != NULL;
}

static bool shows_the_same(const Image *picture, const Screen *screen) {
    return picture && picture->width == screen->width && picture->height == screen->height &&
           !memcmp(picture->pixels, screen->picture, image_byte_size(picture));
}

// Returns whether the picture differs from the last.
static bool note_picture(Progress *progress, const Screen *screen) {
    uint64_t last = progress->picture;
    progress->picture = image_key(IMAGE_DIRECT, screen->width, screen->height, screen->picture);
    return progress->picture != last;
}

// Where no hook tells the game's steps, each new picture is one. For the finder, that is each in
// which more than the palette is new, even between the hooks' steps. Returns whether this made a
// step.
static bool note_residual(const Capture *capture, Progress *progress, const Screen *screen,
                          bool turned) {
    uint64_t last = progress->under;
    progress->under = picture_key(capture->residual.under);
    bool is_new = finds(capture)
                      ? progress->under != last && !(progress->shown && screen->is_described)
                      : !progress->shown;
    progress->step += is_new && !turned;
    return is_new && !turned;
}

static bool add_drawn(Capture *capture, const Sheet *sheet, const Screen *screen, int from,
                      int to) {
    for (int i = from; i < to; i++)
        if (!BUFFER_ITEMS(capture->residual.cover.dropped, bool)[i] &&
            !bands_append(screen, &sheet->drawn->scene.quads[i], &capture->quads))
            return false;
    return true;
}

// Lists all but the lower layer of the residual, which belongs at `*place`.
static bool list_quads(Capture *capture, const Sheet *sheet, const Screen *screen, int *place) {
    const Residual *residual = &capture->residual;
    capture->quads.size = 0;
    *place = 0;
    Picture *foreseen = capture->completion.foreseen_count ? capture->completion.foreseen[0] : NULL;
    if (!residual_take(&capture->residual, sheet, screen, capture->real.picture, foreseen))
        return false;
    if (!sheet)
        return true;
    if (!add_drawn(capture, sheet, screen, 0, residual->cover.first_figure))
        return false;
    *place = BUFFER_COUNT(capture->quads, Quad);
    Canvas canvas = {&residual->tones, screen, &capture->pool, &capture->quads};
    bool done = add_drawn(capture, sheet, screen, residual->cover.first_figure,
                          sheet->drawn->scene.quad_count) &&
                (!residual->over ||
                 cells_add_still(&canvas, residual->over->grid, residual->over->tones, 0));
    buffer_free(&canvas.pixels);
    return done;
}

static bool list_within_limits(Capture *capture, const Screen *screen, int *place, Error *error) {
    const Sheet *sheet = capture->real.shown;
    if (!list_quads(capture, sheet, screen, place))
        return error_no_memory(error);
    int cells = capture->residual.under ? cells_count_still(screen->width, screen->height) : 0;
    if (!sheet || BUFFER_COUNT(capture->quads, Quad) + cells <= SCENE_CAPACITY)
        return true;
    Hook last = {BUFFER_ITEMS(sheet->hooks, uint32_t)[sheet->drawn->scene.quad_count - 1]};
    return pass_limit(capture, &capture->real, EXCESS_OF_COPIES, last, error) &&
           (list_quads(capture, NULL, screen, place) || error_no_memory(error));
}

static const Frame *make_frame(const Capture *capture, const Progress *progress,
                               const Screen *screen, const Image *picture) {
    Frame draft = progress_draft_frame(progress, screen);
    draft.scene.quads = BUFFER_ITEMS(capture->quads, Quad);
    draft.scene.quad_count = min_int(BUFFER_COUNT(capture->quads, Quad), SCENE_CAPACITY);
    draft.picture = picture;
    return frame_create(&draft);
}

Capture *capture_create(CaptureMode mode, uint32_t step, Error *error) {
    Capture *capture = allocate(sizeof *capture, error);
    if (!capture)
        return NULL;
    capture->follows_commands = mode == CAPTURE_ALL || mode == CAPTURE_HOOKS;
    capture->real.step = step;
    if ((mode != CAPTURE_ALL && mode != CAPTURE_PICTURES) ||
        (capture->completion.finder = finder_create()))
        return capture;
    free(capture);
    error_no_memory(error);
    return NULL;
}

void capture_destroy(Capture *capture) {
    if (!capture)
        return;
    progress_free(&capture->real);
    progress_free(&capture->ahead);
    image_release(capture->picture);
    completion_free(&capture->completion);
    image_pool_free(&capture->pool);
    residual_free(&capture->residual);
    buffer_free(&capture->quads);
    free(capture);
}

bool capture_take(Capture *capture, const Screen *screen, const Frame **draft, Error *error) {
    Progress *progress = &capture->real;
    const uint32_t step = progress->step;
    *draft = NULL;
    capture->fault = (CaptureFault){0};
    image_pool_sweep(&capture->pool);
    if (tones_are_used_up(&capture->residual.tones)) {
        tones_free(&capture->residual.tones);
        completion_forget(&capture->completion);
    }
    bool turned;
    int place;
    if (!advance(capture, progress, screen, &turned, error))
        return false;
    bool is_same = shows_the_same(capture->picture, screen);
    if (is_same && !turned && screen->pixel_shape == capture->pixel_shape)
        return true;
    capture->pixel_shape = screen->pixel_shape;
    if (!is_same) {
        image_release(capture->picture);
        capture->picture =
            image_create(IMAGE_DIRECT, screen->width, screen->height, screen->picture);
        if (!capture->picture)
            return error_no_memory(error);
    }
    progress->picture = capture->picture->key;
    if (!list_within_limits(capture, screen, &place, error))
        return false;
    note_residual(capture, progress, screen, turned);
    capture->needs_pictures = finds(capture) && capture->residual.under;
    *draft = make_frame(capture, progress, screen, capture->picture);
    return (*draft && completion_begin(&capture->completion, *draft, capture->residual.under, place,
                                       progress->step != step, screen)) ||
           error_no_memory(error);
}

bool capture_complete(Capture *capture, const Frame **frame, Outlook *outlook, Error *error) {
    return completion_finish(&capture->completion, &capture->residual.tones, &capture->pool, frame,
                             outlook, error);
}

uint64_t capture_picture_key(const Capture *capture) {
    return capture->picture->key;
}

uint64_t capture_key_ahead(const Capture *capture) {
    return capture->ahead.picture;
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

bool capture_needs_pictures(const Capture *capture) {
    return capture->needs_pictures;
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
    completion_forget_foreseen(&capture->completion);
    return progress_fork(&capture->ahead, &capture->real) || error_no_memory(error);
}

bool capture_take_ahead(Capture *capture, const Screen *screen, const Frame **frame, Error *error) {
    Progress *progress = &capture->ahead;
    *frame = NULL;
    bool turned;
    if (!advance(capture, progress, screen, &turned, error))
        return false;
    bool may_step = turned || !progress->shown || !screen->is_described;
    bool is_new = note_picture(progress, screen);
    if (capture->needs_pictures && may_step && (is_new || turned)) {
        if (!residual_take(&capture->residual, progress->shown, screen, progress->picture, NULL))
            return error_no_memory(error);
        turned |= note_residual(capture, progress, screen, turned);
        if (turned)
            completion_foresee(&capture->completion, capture->residual.under);
    }
    if (!turned)
        return true;
    const Scene *drawn = progress->shown ? &progress->shown->drawn->scene : &(Scene){0};
    capture->quads.size = 0;
    for (int i = 0; i < drawn->quad_count; i++)
        if (!bands_append(screen, &drawn->quads[i], &capture->quads))
            return error_no_memory(error);
    *frame = make_frame(capture, progress, screen, NULL);
    return *frame || error_no_memory(error);
}
