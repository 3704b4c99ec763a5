#include "game/rewinder.h"

#include "base/numbers.h"
#include "game/lookahead.h"
#include "game/saving.h"

enum { SPEED = 2, FORESEEN_FRAMES = 3 };

static void drop_oldest_marks(Rewinder *rewinder, int count) {
    rewinder->mark_count -= count;
    memmove(rewinder->marks, rewinder->marks + count, sizeof(GameMark) * rewinder->mark_count);
}

static bool add_mark(Rewinder *rewinder, Game *game, Error *error) {
    int count = rewinder->mark_count;
    int slot = count ? rewinder->marks[count - 1].session.slot + 1 - FREE_SNAPSHOT : 0;
    drop_oldest_marks(rewinder, count == REWINDER_MARKS);
    rewinder->mark_time = rewinder->last.time;
    return game_mark(game, FREE_SNAPSHOT + slot % REWINDER_MARKS,
                     &rewinder->marks[rewinder->mark_count++], error);
}

uint32_t rewinder_clip_start(const Rewinder *rewinder) {
    double vbls = rewinder->vbl_length > 0 ? round(CLIP_SECONDS / rewinder->vbl_length) : INFINITY;
    return (uint32_t)fmax(rewinder->last.vbl + 1 - vbls, 0);
}

bool rewinder_follow(Rewinder *rewinder, Game *game, const Tick *tick, Error *error) {
    if (tick->input.disk)
        rewinder->mark_count = 0;
    if (tick->vbl == rewinder->last.vbl + 1)
        rewinder->vbl_length = tick->time - rewinder->last.time;
    rewinder->last = (Tick){tick->time, tick->vbl};
    uint32_t clip = rewinder_clip_start(rewinder),
             reach = rewinder->mark_count ? rewinder->marks[0].session.vbl : clip;
    tape_forget_before(&rewinder->tape, reach < clip ? reach : clip);
    // The pilot could not go back with the game.
    bool wants_mark =
        game->source == game->session &&
        (!rewinder->mark_count || tick->time >= rewinder->mark_time + SECONDS_BETWEEN_MARKS);
    return tape_add(&rewinder->tape, tick, error) &&
           (!wants_mark || add_mark(rewinder, game, error));
}

// A machine loses its snapshots when the game uses a file, and only trying one tells.
bool rewinder_begin(Rewinder *rewinder, Game *game) {
    if (game->machine->lacks_foresight || !saving_keep(game, &(Error){0}))
        return false;
    for (; rewinder->mark_count; drop_oldest_marks(rewinder, 1)) {
        const SessionMark *mark = &rewinder->marks[0].session;
        if (mark->vbl >= rewinder->last.vbl)
            return false;
        if (!game->machine->restore(game->machine, mark->slot, &(Error){0}))
            continue;
        uint32_t first = tape_first_vbl(&rewinder->tape);
        rewinder->oldest_vbl = first > mark->vbl ? first : mark->vbl + 1;
        rewinder->vbl = rewinder->last.vbl;
        rewinder->ticks = 0;
        return rewinder->is_running = true;
    }
    return false;
}

static void release_tick(Rewinder *rewinder) {
    frame_release(rewinder->tick.frame);
    outlook_release(&rewinder->tick.outlook);
    rewinder->tick = (Tick){0};
}

static double time_of(const Rewinder *rewinder, uint32_t ticks) {
    return rewinder->last.time + ticks * rewinder->vbl_length / SPEED;
}

// `*frame` becomes the one that landed at `vbl`, as it lands backwards in so many ticks, or NULL.
static bool mirror(Rewinder *rewinder, uint32_t vbl, uint32_t ticks, const Frame **frame,
                   Error *error) {
    TapeMoment moment, after = {0};
    if (vbl < rewinder->last.vbl && !tape_read(&rewinder->tape, vbl + 1, &after, error))
        return false;
    bool is_cut = after.frame && after.frame->cut;
    if (!tape_read(&rewinder->tape, vbl, &moment, error))
        return false;
    rewinder->first_step = ticks ? rewinder->first_step : moment.frame->step;
    Frame draft = *moment.frame;
    *frame = NULL;
    if (ticks && draft.vbl != vbl && vbl != rewinder->oldest_vbl)
        return true;
    draft.time = time_of(rewinder, ticks);
    draft.vbl = rewinder->last.vbl + ticks;
    draft.step = 2 * rewinder->first_step - draft.step;
    draft.cut = is_cut;
    return (*frame = frame_create(&draft)) || error_no_memory(error);
}

static bool foresee(Rewinder *rewinder, Outlook *outlook, Error *error) {
    TapeMoment shown;
    if (!tape_read(&rewinder->tape, rewinder->vbl, &shown, error))
        return false;
    uint32_t step = 2 * rewinder->first_step - shown.frame->step;
    outlook->vbl_length = rewinder->vbl_length / SPEED;
    for (uint32_t lead = 1; lead <= LOOKAHEAD_VBLS && outlook->count < FORESEEN_FRAMES; lead++) {
        const Frame *frame = NULL;
        if (rewinder->vbl >= rewinder->oldest_vbl + lead &&
            !mirror(rewinder, rewinder->vbl - lead, rewinder->ticks + lead, &frame, error))
            return false;
        outlook->until = time_of(rewinder, rewinder->ticks + lead);
        if (frame && frame->step != step)
            step = (outlook->frames[outlook->count++] = frame)->step;
        else
            frame_release(frame);
    }
    return true;
}

bool rewinder_next(Rewinder *rewinder, Tick *tick, Error *error) {
    bool moves = !rewinder->ticks || rewinder->vbl > rewinder->oldest_vbl;
    rewinder->vbl -= moves && rewinder->ticks;
    release_tick(rewinder);
    Tick *own = &rewinder->tick;
    *own = (Tick){time_of(rewinder, rewinder->ticks), rewinder->last.vbl + rewinder->ticks,
                  .foresees = true};
    bool done = (!moves || mirror(rewinder, rewinder->vbl, rewinder->ticks, &own->frame, error)) &&
                foresee(rewinder, &own->outlook, error);
    rewinder->ticks++;
    *tick = *own;
    return done;
}

bool rewinder_end(Rewinder *rewinder, Game *game, Error *error) {
    TapeMoment shown;
    rewinder->is_running = false;
    release_tick(rewinder);
    while (rewinder->marks[rewinder->mark_count - 1].session.vbl >= rewinder->vbl)
        rewinder->mark_count--;
    const GameMark *mark = &rewinder->marks[rewinder->mark_count - 1];
    if (!tape_read(&rewinder->tape, rewinder->vbl, &shown, error) ||
        !game_go_back(game, mark, rewinder->vbl, shown.frame->step, error))
        return false;
    rewinder->last = (Tick){shown.time, rewinder->vbl};
    rewinder->mark_time = shown.time - (rewinder->vbl - mark->session.vbl) * rewinder->vbl_length;
    tape_cut_after(&rewinder->tape, rewinder->vbl);
    return true;
}

void rewinder_free(Rewinder *rewinder) {
    release_tick(rewinder);
    tape_free(&rewinder->tape);
    *rewinder = (Rewinder){0};
}
