#include "tools/probe/choice.h"

#include "base/numbers.h"

#include <stdlib.h>

enum {
    HIGHEST_CALLER = 4, // levels above the routine that writes
    LEAST_CALLS = 8,
    FAR_OFFSET = 48,
    BASEPAGE_SIZE = 256,
};

typedef struct {
    const Survey *survey;
    KeyMap hooked;
} Chooser;

static int small_calls(const Routine *routine) {
    return routine->evidence.marks[MARK_SPRITE] + routine->evidence.marks[MARK_BLOCK];
}

static bool has_position(const Routine *routine) {
    return evidence_axis(&routine->evidence, 0).votes && evidence_axis(&routine->evidence, 1).votes;
}

// A solid block that neither travels nor moves with its arguments is most likely background being
// put back.
static bool draws_sprites(const Routine *routine) {
    Mark mark = evidence_mark(&routine->evidence);
    bool travels = routine->evidence.travels * 2 > small_calls(routine);
    return routine->calls >= LEAST_CALLS &&
           (mark == MARK_SPRITE || (mark == MARK_BLOCK && (travels || has_position(routine))));
}

static bool draws_one_sprite(const Routine *routine) {
    return draws_sprites(routine) && routine->evidence.lone_calls * 4 >= small_calls(routine) * 3;
}

static const Routine *main_caller(const Survey *survey, const Routine *routine) {
    int most = 0;
    for (int i = 1; i < routine->caller_count; i++)
        most = routine->callers[i].pixels > routine->callers[most].pixels ? i : most;
    uint32_t address = routine->callers[most].address;
    return address && address != routine->address ? survey_find(survey, address) : NULL;
}

// The lowest of the routine and its callers that is told a position. Failing that, the highest
// that draws just one sprite, since a lower one may draw only a strip or a pixel of it.
static const Routine *sprite_level(const Survey *survey, const Routine *routine) {
    const Routine *fallback = NULL;
    bool may_climb = true;
    for (int level = 0; routine && level <= HIGHEST_CALLER; level++) {
        if (draws_sprites(routine) && has_position(routine))
            return routine;
        if (may_climb && (fallback ? draws_one_sprite(routine) : draws_sprites(routine)))
            fallback = routine;
        Mark mark = evidence_mark(&routine->evidence);
        may_climb &= fallback == routine || (!fallback && mark != MARK_FILL && mark != MARK_BLOCK);
        routine = main_caller(survey, routine);
    }
    return fallback;
}

static bool hook(Chooser *chooser, const Routine *routine) {
    return !routine || key_map_put(&chooser->hooked, routine->address + 1, (void *)routine);
}

// A helper may serve several sprite routines.
static bool hook_above(Chooser *chooser, const Routine *writer) {
    const Routine *usual = sprite_level(chooser->survey, writer);
    bool done = hook(chooser, usual);
    for (int i = 0; done && usual != writer && i < writer->caller_count; i++) {
        const Routine *caller = survey_find(chooser->survey, writer->callers[i].address);
        const Routine *level = caller ? sprite_level(chooser->survey, caller) : NULL;
        done = !level || !has_position(level) || hook(chooser, level);
    }
    return done;
}

// A loop that clears and draws everything may look like one sprite, and would hide the real ones.
static void unhook_vague_callers(Chooser *chooser, const Routine *routine) {
    if (!key_map_get(&chooser->hooked, routine->address + 1) || !has_position(routine))
        return;
    for (int level = 0; level < HIGHEST_CALLER && (routine = main_caller(chooser->survey, routine));
         level++)
        if (!has_position(routine))
            key_map_remove(&chooser->hooked, routine->address + 1);
}

// The share of its drawing that is done within a hooked routine.
static double hooked_share(const Chooser *chooser, const Routine *routine, int level) {
    if (!routine || level > HIGHEST_CALLER || !routine->pixels)
        return 0;
    if (key_map_get(&chooser->hooked, routine->address + 1))
        return 1;
    double pixels = 0;
    for (int i = 0; i < routine->caller_count; i++)
        pixels += (double)routine->callers[i].pixels *
                  hooked_share(chooser, survey_find(chooser->survey, routine->callers[i].address),
                               level + 1);
    return pixels / (double)routine->pixels;
}

static const char *reason_against(const Routine *routine) {
    static const char *const reasons[MARKS + 1] = {
        [MARK_SPRITE] = "it draws seldom, or among other routines' sprites",
        [MARK_BLOCK] = "it copies solid blocks: tiles, or background being put back",
        [MARK_FILL] = "it clears or fills",
        [MARK_SPECKS] = "it plots single pixels",
        [MARK_LARGE] = "it draws much of the screen at once",
        [MARKS] = "it was called too seldom to be tried"};
    Mark mark = evidence_mark(&routine->evidence);
    if (routine->address >= FIRST_ROM_ADDRESS)
        return "it is the system's, in ROM";
    return mark == MARK_FAILED ? routine->evidence.failure : reasons[mark];
}

static Pick describe_hook(const Routine *routine) {
    const Evidence *evidence = &routine->evidence;
    Pick pick = {routine,
                 .image = ballot_winner(&evidence->image, (evidence->trials + 1) / 2).argument,
                 .drops_zeros = evidence->holed_blocks * 2 > small_calls(routine), .hint = -1};
    for (int axis = 0; axis < 2 && has_position(routine); axis++) {
        Candidate winner = evidence_axis(evidence, axis);
        pick.position[axis] = winner.argument;
        pick.offsets[axis] = abs(winner.offset) > FAR_OFFSET ? winner.offset : 0;
        pick.scrolls |= candidate_wander(winner) > FAR_OFFSET / 2;
    }
    int64_t most = routine->calls * 85 / 100;
    for (int number = 0; number < COUNT_OF(routine->steady_calls); number++) {
        if (routine->steady_calls[number] > most && draws_one_sprite(routine)) {
            most = routine->steady_calls[number];
            pick.hint = number;
        }
    }
    return pick;
}

// A program's text follows its basepage, which begins with its own address.
static uint32_t find_text(const Routine *routine) {
    Guest guest = {routine->ram.bytes, routine->ram.size};
    for (uint32_t page = routine->address; page >= BASEPAGE_SIZE; page -= 2)
        if (operand_value((Operand){OPERAND_MEMORY, page}, &guest, 4) == page &&
            operand_value((Operand){OPERAND_MEMORY, page + 8}, &guest, 4) == page + BASEPAGE_SIZE)
            return page + BASEPAGE_SIZE;
    return 0;
}

static int compare_picks(const void *left, const void *right) {
    const Pick *a = left, *b = right;
    if (a->share != b->share)
        return a->share > b->share ? -1 : 1;
    return a->routine->address < b->routine->address ? -1 : 1;
}

static void find_common_facts(Choice *choice) {
    int calls = 0, flipping_calls = 0;
    for (int i = 0; i < BUFFER_COUNT(choice->picks, Pick); i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        if (pick->reason)
            continue;
        uint32_t text = find_text(pick->routine);
        choice->base = calls && choice->base < text ? choice->base : text;
        calls += small_calls(pick->routine);
        flipping_calls += pick->routine->flipping_calls;
    }
    choice->flips = flipping_calls * 2 >= calls;
}

bool choice_make(Choice *choice, const Survey *survey) {
    Chooser chooser = {survey};
    const RoutineReference *routines = BUFFER_ITEMS(survey->routines, RoutineReference);
    int count = BUFFER_COUNT(survey->routines, RoutineReference);
    double all_pixels = 0;
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        all_pixels += (double)routines[i]->own_pixels;
        // Until a routine is known to draw, what it draws after a jump to it counts as the
        // jumper's.
        done = routines[i]->own_pixels * 50 <= routines[i]->pixels ||
               hook_above(&chooser, routines[i]);
    }
    for (int i = 0; i < count; i++)
        unhook_vague_callers(&chooser, routines[i]);
    for (int i = 0; done && i < count; i++) {
        const Routine *routine = routines[i];
        bool is_hooked = key_map_get(&chooser.hooked, routine->address + 1);
        Pick pick =
            is_hooked ? describe_hook(routine) : (Pick){routine, .reason = reason_against(routine)};
        pick.share = is_hooked
                         ? (double)routine->pixels
                         : (double)routine->own_pixels * (1 - hooked_share(&chooser, routine, 0));
        if (pick.share < 1)
            continue;
        pick.share /= all_pixels;
        done = buffer_append(&choice->picks, &pick, sizeof pick);
    }
    key_map_free(&chooser.hooked);
    if (choice->picks.size)
        qsort(choice->picks.bytes, BUFFER_COUNT(choice->picks, Pick), sizeof(Pick), compare_picks);
    find_common_facts(choice);
    return done;
}
