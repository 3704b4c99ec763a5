// A core's sound, at our rate. The resampler runs here so that a snapshot holds its state.
#include "base/buffer.h"
#include "machine/libretro/host/host.h"
#include "stream/source.h"

#include <speex/speex_resampler.h>
#include <string.h>

enum {
    QUALITY = 5,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 4 << 20,
    PARTS = 10,                    // of a hertz, to which a rate is followed
    MOST_BYTES = 4 << 20,          // of one step, as the core gives them
    LONGEST_GAP = SOUND_RATE / 10, // pairs
};

static Buffer given;
static SpeexResamplerState *resampler;
static uint32_t rate_in_parts;
static double owed; // pairs that the time so far has had too few

size_t sound_take(const int16_t *samples, size_t pairs) {
    if (samples && pairs <= (MOST_BYTES - given.size) / sizeof(int16_t[2]))
        buffer_append(&given, samples, sizeof(int16_t[2]) * pairs);
    return pairs;
}

void sound_take_pair(int16_t left, int16_t right) {
    sound_take((const int16_t[]){left, right}, 1);
}

static uint32_t resample(uint32_t pairs) {
    double rate = core.av.timing.sample_rate > 0
                      ? clamp(core.av.timing.sample_rate, LOWEST_RATE, HIGHEST_RATE)
                      : SOUND_RATE;
    uint32_t parts = (uint32_t)lround(rate * PARTS), made = MOST_SOUND_PAIRS;
    if (parts == SOUND_RATE * PARTS) {
        made = pairs < made ? pairs : made;
        memcpy(turn->sound, given.bytes, sizeof(int16_t[2]) * made);
        return made;
    }
    if (resampler && parts != rate_in_parts)
        speex_resampler_destroy(resampler);
    if (!resampler || parts != rate_in_parts)
        resampler = speex_resampler_init_frac(2, parts, SOUND_RATE * PARTS, (uint32_t)rate,
                                              SOUND_RATE, QUALITY, NULL);
    rate_in_parts = parts;
    if (!resampler)
        return error_no_memory(&turn->error);
    speex_resampler_process_interleaved_int(resampler, BUFFER_ITEMS(given, int16_t), &pairs,
                                            turn->sound, &made);
    return made;
}

// A core that falls silent may give nothing, and a video's sound would then run ahead of its
// pictures.
void sound_report(double seconds, bool is_heard) {
    int made = given.size && is_heard ? (int)resample(BUFFER_COUNT(given, int16_t[2])) : 0;
    owed = clamp(owed + seconds * SOUND_RATE - made, -LONGEST_GAP, MOST_SOUND_PAIRS);
    if (!given.size && owed > LONGEST_GAP) {
        made = (int)(owed - LONGEST_GAP);
        owed -= made;
        memset(turn->sound, 0, sizeof(int16_t[2]) * made);
    }
    turn->sound_pairs = made;
    given.size = 0;
}
