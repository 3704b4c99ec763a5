#include "game/lookahead.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <string.h>

void lookahead_forget(Lookahead *lookahead) {
    outlook_release(&lookahead->outlook);
    *lookahead = (Lookahead){.stands_still = lookahead->stands_still};
}

bool lookahead_has_tried(const Lookahead *lookahead, uint32_t vbl, const Input *input) {
    return lookahead->vbl >= vbl && input_equal(input, &lookahead->input);
}

bool lookahead_was_right(const Lookahead *lookahead, uint32_t vbl, uint64_t picture_key) {
    return lookahead->hashes[vbl % COUNT_OF(lookahead->hashes)] == picture_key;
}

// Takes the tick off what was foreseen. False if that was something else.
static bool comes_true(Lookahead *lookahead, const Tick *tick, bool has_landed) {
    Outlook *outlook = &lookahead->outlook;
    bool was_due = outlook->count && outlook->frames[0]->vbl == tick->vbl;
    if (lookahead->vbl < tick->vbl || was_due != has_landed ||
        !input_equal(&tick->input, &lookahead->input))
        return false;
    if (was_due) {
        frame_release(outlook->frames[0]);
        memmove(outlook->frames, outlook->frames + 1, --outlook->count * sizeof(const Frame *));
    }
    return true;
}

// One VBL ahead is enough to see a game set off, and costs no more than one that moves.
static bool sees_enough(const Lookahead *lookahead, const Tick *tick, int foresight) {
    int lead = (int)(lookahead->vbl - tick->vbl);
    if (lookahead->stands_still)
        return lead >= 1;
    return lead >= (lookahead->outlook.count ? foresight : LOOKAHEAD_VBLS);
}

static StepResult step_ahead(Lookahead *lookahead, Machine *machine, Capture *capture,
                             Error *error) {
    Outlook *outlook = &lookahead->outlook;
    MachineOutput output;
    const Frame *frame;
    StepResult result = machine->step(machine, &lookahead->input, true, &output, error);
    if (result != STEP_DONE)
        return result;
    double begun = clock_now();
    if (!capture_take_ahead(capture, &output.screen, &frame, error))
        return STEP_FAILED;
    lookahead->capture_time += clock_now() - begun;
    if (frame)
        outlook->frames[outlook->count++] = frame;
    outlook->vbl_length = output.screen.time - outlook->until;
    outlook->until = output.screen.time;
    lookahead->vbl = output.screen.vbl;
    lookahead->hashes[lookahead->vbl % COUNT_OF(lookahead->hashes)] = capture_key_ahead(capture);
    return STEP_DONE;
}

bool machine_return(Machine *machine, int slot, Error *error) {
    bool done = machine->restore(machine, slot, error);
    if (machine->forget)
        machine->forget(machine, slot);
    return done;
}

static bool run_ahead(Lookahead *lookahead, Machine *machine, Capture *capture, int foresight,
                      const Tick *tick, Error *error) {
    if (!machine->save(machine, PRESENT_SNAPSHOT, error))
        return false;
    // The snapshot is lost once the game has used a file.
    if (!lookahead->can_go_on || !machine_return(machine, AHEAD_SNAPSHOT, &(Error){0})) {
        lookahead_forget(lookahead);
        lookahead->vbl = tick->vbl;
        lookahead->input = tick->input;
        lookahead->outlook.until = tick->time;
        if (!capture_begin_ahead(capture, error))
            return false;
    }
    StepResult result = STEP_DONE;
    while (result == STEP_DONE && !sees_enough(lookahead, tick, foresight))
        result = step_ahead(lookahead, machine, capture, error);
    lookahead->can_go_on = result == STEP_DONE;
    if (result == STEP_FAILED ||
        (lookahead->can_go_on && !machine->save(machine, AHEAD_SNAPSHOT, error)) ||
        !machine_return(machine, PRESENT_SNAPSHOT, error))
        return false;
    if (lookahead->can_go_on && machine->step_early)
        machine->step_early(machine, AHEAD_SNAPSHOT, &lookahead->input);
    return true;
}

bool lookahead_follow(Lookahead *lookahead, Machine *machine, Capture *capture, bool has_landed,
                      int foresight, Tick *tick, Error *error) {
    bool was_awaited = lookahead->outlook.count, holds = comes_true(lookahead, tick, has_landed);
    bool may_look = foresight && (capture_is_hooked(capture) || capture_needs_pictures(capture));
    lookahead->stands_still &= !has_landed;
    lookahead->capture_time = 0;
    if (!holds || !may_look)
        lookahead_forget(lookahead);
    if (!may_look || !(has_landed || lookahead->stands_still || (was_awaited && !holds)))
        return true;
    if (!sees_enough(lookahead, tick, foresight) &&
        !run_ahead(lookahead, machine, capture, foresight, tick, error))
        return false;
    tick->outlook = lookahead->outlook;
    tick->foresees = tick->outlook.count || lookahead->can_go_on;
    if (lookahead->stands_still && !tick->outlook.count)
        tick->outlook.until = tick->time + tick->outlook.vbl_length;
    lookahead->stands_still = !tick->outlook.count && (tick->foresees || lookahead->stands_still);
    return true;
}
