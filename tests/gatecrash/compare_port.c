// Usage: compare_port RECORDING [SEED]. Gives the port the buttons that the 68000 read at each step
// of a recording of Gatecrash, and compares their frames. It fails at the first that differs, and
// otherwise prints what it saw as JSON. The seed is the recording's, unless one is given.
#include "api/stage.h"
#include "gatecrash/frame_match.h"
#include "gatecrash/spectrum.h"
#include "port/port.h"
#include "record/replay.h"

#include <stdio.h>
#include <stdlib.h>

enum { BLANKS_PER_STEP = 4, ST_FIRE = 0x80, ST_DIRECTIONS = 0x0F };

typedef struct {
    burnish_stage *stage;
    GatecrashPort *port;
    FrameMatch match;
    Buffer buttons; // of each step that the 68000 has made
    int steps;      // that the port has made
    uint32_t captured_step;
    int quads, flashes, glows, zooms, cuts, lives_lost, highest_level;
    Spectrum captured_sound, native_sound;
} Comparison;

// profiles/lib/gatecrash_readings.lua has the layout.
static bool note_buttons(Comparison *comparison, Readings readings, Error *error) {
    Span span = readings_find(readings, "gatecrash");
    const uint8_t *reading = get_bytes(&span, 4);
    if (!reading)
        return true;
    uint8_t buttons = (reading[1] & ST_DIRECTIONS) | (reading[1] & ST_FIRE ? GATECRASH_FIRE : 0);
    if ((reading[2] << 8 | reading[3]) != (uint16_t)(comparison->buttons.size + 1))
        return error_set(error, ERROR_FORMAT, "the recording lacks step %zu",
                         comparison->buttons.size + 1);
    return buffer_append(&comparison->buttons, &buttons, 1) || error_no_memory(error);
}

static bool step_port(Comparison *comparison, Error *error) {
    if ((size_t)comparison->steps == comparison->buttons.size)
        return error_set(error, ERROR_DIVERGED, "a frame came without a step");
    int lives = gatecrash_port_status(comparison->port).lives;
    for (int blank = 0; blank < BLANKS_PER_STEP; blank++) {
        int16_t sound[2 * GATECRASH_SOUND_PAIRS];
        double time = (double)(comparison->steps * BLANKS_PER_STEP + blank) / GATECRASH_BLANK_RATE;
        if (gatecrash_port_blank(comparison->port, comparison->buttons.bytes[comparison->steps],
                                 time, sound) != BURNISH_OK)
            return error_set(error, ERROR_DIVERGED, "the port failed");
        spectrum_add(&comparison->native_sound, sound, GATECRASH_SOUND_PAIRS);
    }
    comparison->steps++;
    comparison->lives_lost += gatecrash_port_status(comparison->port).lives < lives;
    return true;
}

static void count(Comparison *comparison, const Frame *frame, int level) {
    const Scene *scene = &frame->scene;
    comparison->quads += scene->quad_count;
    comparison->cuts += frame->cut;
    if (comparison->highest_level < level)
        comparison->highest_level = level;
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++) {
        comparison->flashes += (quad->flags & QUAD_SILHOUETTE) != 0;
        comparison->glows += quad->channel.handle != 0;
        comparison->zooms += quad->motion == CLASS_ZOOM;
    }
}

static bool compare_frame(Comparison *comparison, const Frame *captured, Error *error) {
    // Until the game shows its first frame, which is a cut, the screen is the system's.
    if (!comparison->steps && !captured->cut)
        return true;
    if (captured->step != comparison->captured_step && !step_port(comparison, error))
        return false;
    comparison->captured_step = captured->step;
    const char *field = frame_difference(&comparison->match, captured,
                                         timeline_frame(comparison->stage->presenter.timeline));
    GatecrashStatus status = gatecrash_port_status(comparison->port);
    count(comparison, captured, status.level);
    return !field || error_set(error, ERROR_DIVERGED, "step %d (VBL %u), quad %d: %s differs",
                               comparison->steps, captured->vbl, comparison->match.quad, field);
}

static bool compare(Comparison *comparison, Source *source, Error *error) {
    Tick tick;
    SourceResult result;
    while ((result = source->next(source, NULL, 0, &tick, error)) == SOURCE_TICK) {
        if (!note_buttons(comparison, tick.readings, error) ||
            (tick.frame && !compare_frame(comparison, tick.frame, error)))
            return false;
        if (comparison->steps)
            spectrum_add(&comparison->captured_sound, tick.sound, tick.sound_pairs);
    }
    // Only the last step or two may still be on their way to the screen.
    return result == SOURCE_ENDED &&
           ((comparison->steps && comparison->buttons.size - comparison->steps <= 2) ||
            error_set(error, ERROR_DIVERGED, "the recording shows %d of its %zu steps",
                      comparison->steps, comparison->buttons.size));
}

static double sound_gain(const Comparison *comparison, int octave) {
    return spectrum_decibels(&comparison->native_sound, octave) -
           spectrum_decibels(&comparison->captured_sound, octave);
}

static void report(const Comparison *comparison) {
    printf("{\"frames\": %d, \"quads\": %d, \"identities\": %zu, \"flashes\": %d, \"glows\": %d, "
           "\"zooms\": %d, \"cuts\": %d, \"lives_lost\": %d, \"highest_level\": %d, "
           "\"louder_db\": %.2f, \"octaves_louder_db\": [",
           comparison->steps, comparison->quads, comparison->match.ids.forward.count,
           comparison->flashes, comparison->glows, comparison->zooms, comparison->cuts,
           comparison->lives_lost, comparison->highest_level, sound_gain(comparison, OCTAVE_COUNT));
    for (int octave = 0; octave < OCTAVE_COUNT; octave++)
        printf("%.2f%s", sound_gain(comparison, octave), octave < OCTAVE_COUNT - 1 ? ", " : "]}\n");
}

static bool start_port(Comparison *comparison, uint32_t seed, Error *error) {
    burnish_stage_options options = burnish_default_stage_options();
    options.scale = 1;
    if (burnish_stage_create(&options, &comparison->stage) == BURNISH_OK)
        comparison->port = gatecrash_port_create(comparison->stage, seed);
    return comparison->port || error_no_memory(error);
}

static uint32_t seed_of(const Source *source) {
    const json_t *seed = json_object_get(replay_about(source), "seed");
    return json_is_integer(seed) ? (uint32_t)json_integer_value(seed) : 1;
}

int main(int argc, char **argv) {
    Error error = {ERROR_USAGE, "Usage: compare_port RECORDING [SEED]"};
    Comparison comparison = {0};
    Source *source = argc == 2 || argc == 3 ? replay_open(argv[1], &error) : NULL;
    bool same =
        source &&
        start_port(&comparison, argc == 3 ? strtoul(argv[2], NULL, 10) : seed_of(source), &error) &&
        compare(&comparison, source, &error);
    if (same)
        report(&comparison);
    else
        fprintf(stderr, "%s\n", error.message);
    gatecrash_port_destroy(comparison.port);
    burnish_stage_destroy(comparison.stage);
    frame_match_free(&comparison.match);
    buffer_free(&comparison.buttons);
    source_close(source);
    return !same;
}
