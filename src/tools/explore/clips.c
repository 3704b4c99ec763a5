#include "tools/explore/clips.h"

#include "stream/source.h"

#include <stdlib.h>

typedef enum { LEG_IDLE, LEG_NEEDED, LEG_IN_FIRST_CLIP } Use;

static uint32_t end_of(const Journal *journal, int leg) {
    return journal->first_vbl + journal_leg(journal, leg)->depth * LEG_VBLS;
}

static bool write_inputs(const Journal *journal, int last, InputScript *script) {
    int depth = journal_leg(journal, last)->depth;
    Hands *path = calloc(depth + 1, sizeof *path);
    bool done = path != NULL;
    for (int leg = last; done && leg; leg = journal_leg(journal, leg)->parent)
        path[journal_leg(journal, leg)->depth - 1] = journal_leg(journal, leg)->hands;
    for (int i = 0; done && i < depth; i++) {
        Input inputs[LEG_VBLS];
        hands_play(&path[i], inputs);
        for (int vbl = 0; done && vbl < LEG_VBLS; vbl++)
            done = input_script_add(script, journal->first_vbl + i * LEG_VBLS + vbl, &inputs[vbl]);
    }
    free(path);
    return done;
}

// Takes in every needed leg on the way to `last`.
static bool add_clip(const Journal *journal, int last, uint8_t *uses, Buffer *clips) {
    bool is_first = clips->size == 0;
    // What is drawn at the very end of a leg comes on screen a little later.
    Clip clip = {.from = journal->first_vbl, .to = end_of(journal, last) + LOOKAHEAD_VBLS};
    int leg = last;
    for (; leg && uses[leg] != LEG_IN_FIRST_CLIP; leg = journal_leg(journal, leg)->parent) {
        if (!is_first && uses[leg] == LEG_NEEDED)
            clip.from = end_of(journal, leg) - LEG_VBLS;
        uses[leg] = is_first ? LEG_IN_FIRST_CLIP : LEG_IDLE;
    }
    clip.fork = end_of(journal, leg);
    if (write_inputs(journal, last, &clip.inputs) && buffer_append(clips, &clip, sizeof clip))
        return true;
    input_script_free(&clip.inputs);
    return false;
}

static int by_fork(const void *a, const void *b) {
    const Clip *one = a, *other = b;
    return (one->fork > other->fork) - (one->fork < other->fork);
}

bool clips_choose(const Journal *journal, Buffer *clips) {
    bool has_quads = sightings_count(&journal->images) > 0;
    const Sightings *sightings = has_quads ? &journal->images : &journal->cells;
    int count = BUFFER_COUNT(journal->legs, Leg), deepest = 0;
    uint8_t *uses = calloc(count, 1);
    if (!uses)
        return false;
    for (int i = 0; i < sightings_count(sightings); i++) {
        int leg = BUFFER_ITEMS(sightings->list, Sighting)[i].leg;
        uses[leg] = LEG_NEEDED;
        if (end_of(journal, leg) > end_of(journal, deepest))
            deepest = leg;
    }
    bool done = add_clip(journal, deepest, uses, clips);
    // A leg comes after its parent, so each that is still needed here is the last of its branch.
    for (int leg = count - 1; done && has_quads && leg > 0; leg--)
        if (uses[leg] == LEG_NEEDED)
            done = add_clip(journal, leg, uses, clips);
    if (done)
        qsort(BUFFER_ITEMS(*clips, Clip) + 1, BUFFER_COUNT(*clips, Clip) - 1, sizeof(Clip),
              by_fork);
    free(uses);
    return done;
}

void clips_free(Buffer *clips) {
    for (int i = 0; i < BUFFER_COUNT(*clips, Clip); i++)
        input_script_free(&BUFFER_ITEMS(*clips, Clip)[i].inputs);
    buffer_free(clips);
}
