#include "tools/probe/survey.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 128, NEAR = 32, LONGEST_STEP_VBLS = 15 };

Routine *survey_find(const Survey *survey, uint32_t address) {
    return key_map_get(&survey->by_address, (uint64_t)address + 1);
}

static Routine *find_or_add(Survey *survey, uint32_t address) {
    Routine *routine = survey_find(survey, address);
    if (routine || !(routine = calloc(1, sizeof *routine)))
        return routine;
    routine->address = address;
    if (buffer_append(&survey->routines, &routine, sizeof(RoutineReference)))
        return key_map_put(&survey->by_address, (uint64_t)address + 1, routine) ? routine : NULL;
    free(routine);
    return NULL;
}

static void note_caller(Routine *routine, const DrawCall *call) {
    int place = 0;
    while (place < routine->caller_count && routine->callers[place].address != call->caller)
        place++;
    if (place == MOST_CALLERS)
        return;
    routine->caller_count += place == routine->caller_count;
    routine->callers[place].address = call->caller;
    routine->callers[place].pixels += call->pixels;
}

// A register that holds the object has the same value when that is drawn again, nearby. Routines
// share the memory of it, since an object may go from one to another, as when it flashes.
static void note_registers(Survey *survey, Routine *routine, const DrawCall *call) {
    for (int number = 0; number < COUNT_OF(routine->steady_calls); number++) {
        uint32_t key = call->registers[8 + number] << 3 | number;
        LastUse *last = &survey->last_uses[key * 2654435761u >> (32 - USE_BITS)];
        bool is_near = abs(last->box.left - call->box.left) <= NEAR &&
                       abs(last->box.top - call->box.top) <= NEAR;
        bool is_known = last->key == key && is_near;
        // Callers and callees draw the same thing within one VBL.
        if (!is_known || last->vbl != survey->vbls)
            last->was_steady = is_known && survey->vbls - last->vbl <= LONGEST_STEP_VBLS;
        else if (last->routine == call->routine)
            last->was_steady &= box_is_empty(box_intersection(last->box, call->box));
        routine->steady_calls[number] += last->was_steady;
        last->key = key;
        last->vbl = survey->vbls;
        last->routine = call->routine;
        last->box = call->box;
    }
}

static bool take_call(Survey *survey, const DrawCall *call) {
    Routine *routine = find_or_add(survey, call->routine);
    if (!routine)
        return false;
    routine->calls++;
    routine->own_pixels += call->own_pixels;
    routine->pixels += call->pixels;
    note_caller(routine, call);
    if (call->box.right - call->box.left <= LARGEST_SIDE &&
        call->box.bottom - call->box.top <= LARGEST_SIDE)
        note_registers(survey, routine, call);
    return true;
}

static bool keep_code(Routine *routine, const CallSample *sample) {
    for (uint32_t i = 0; routine->ram.size && i < CODE_BYTES && sample->pc + i < sample->ram_size;
         i++)
        routine->code_changes[i] |=
            routine->ram.bytes[sample->pc + i] != sample->ram[sample->pc + i];
    routine->ram.size = 0;
    return buffer_append(&routine->ram, sample->ram, sample->ram_size);
}

static bool take_sample(Survey *survey, const CallSample *sample) {
    Routine *routine = find_or_add(survey, sample->pc);
    if (!routine)
        return false;
    Guest guest = {sample->ram, sample->ram_size, sample->registers, sample->pc};
    memcpy(guest.screens, sample->screens, sizeof guest.screens);
    const int *marks = routine->evidence.marks;
    int before = marks[MARK_SPRITE] + marks[MARK_BLOCK];
    experiment(&survey->lab, &guest, &routine->evidence);
    if (marks[MARK_SPRITE] + marks[MARK_BLOCK] == before)
        return true;
    // The second screen is forgotten soon after the last flip.
    routine->flipping_calls += sample->screens[1] != 0;
    return keep_code(routine, sample);
}

bool survey_take(Survey *survey, const Screen *screen, Error *error) {
    const Trace *trace = screen->trace;
    if (!trace)
        return true;
    survey->vbls++;
    // Boyer and Moore's vote for a majority.
    if (trace->flip) {
        survey->flips++;
        survey->flip = survey->flip_votes ? survey->flip : trace->flip;
        survey->flip_votes += survey->flip == trace->flip ? 1 : -1;
    }
    bool done = true;
    for (int i = 0; done && i < trace->call_count; i++)
        done = take_call(survey, &trace->calls[i]);
    for (int i = 0; done && i < trace->sample_count; i++)
        done = take_sample(survey, &trace->samples[i]);
    return done || error_no_memory(error);
}

void survey_free(Survey *survey) {
    for (int i = 0; i < BUFFER_COUNT(survey->routines, RoutineReference); i++) {
        buffer_free(&BUFFER_ITEMS(survey->routines, RoutineReference)[i]->ram);
        free(BUFFER_ITEMS(survey->routines, RoutineReference)[i]);
    }
    buffer_free(&survey->routines);
    key_map_free(&survey->by_address);
    laboratory_free(&survey->lab);
}
