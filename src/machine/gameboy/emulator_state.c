// Snapshots copy mGBA's structures as they are. Its own saved states leave out the cartridge's RAM,
// and loading one disturbs the sound.
#include "machine/gameboy/emulator.h"

typedef struct {
    void *bytes;
    size_t size;
} Part;

enum { LASTING_PARTS = 5, ALL_PARTS = 11 };

// The first few hold no pointers, and are not in mGBA's saved states.
static void list_parts(Emulator *emulator, Part parts[ALL_PARTS]) {
    struct GB *gb = emulator->gb;
    const Part all[ALL_PARTS] = {
        {&emulator->ticks, sizeof emulator->ticks},
        {&emulator->vbl, sizeof emulator->vbl},
        {&emulator->date, sizeof emulator->date},
        {&emulator->sound.state, sizeof emulator->sound.state},
        {gb->memory.sram, gb->sramSize},
        {gb, sizeof *gb},
        {gb->cpu, sizeof *gb->cpu},
        {gb->memory.wram, GB_SIZE_WORKING_RAM},
        {gb->video.vram, GB_SIZE_VRAM},
        {&emulator->beam.renderer, sizeof emulator->beam.renderer},
        {&emulator->beam.is_warming_up, sizeof emulator->beam.is_warming_up}};
    memcpy(parts, all, sizeof all);
}

static bool put_parts(Emulator *emulator, int count, Buffer *bytes) {
    Part parts[ALL_PARTS];
    list_parts(emulator, parts);
    for (int i = 0; i < count; i++)
        buffer_append(bytes, parts[i].bytes, parts[i].size);
    return !bytes->failed;
}

// False unless there are just `size` bytes of them.
static bool take_parts(Emulator *emulator, int count, const uint8_t *bytes, size_t size) {
    Part parts[ALL_PARTS];
    list_parts(emulator, parts);
    for (int i = 0; i < count; i++) {
        if (parts[i].size > size)
            return false;
        if (parts[i].size)
            memcpy(parts[i].bytes, bytes, parts[i].size);
        bytes += parts[i].size;
        size -= parts[i].size;
    }
    return size == 0;
}

bool emulator_save(Emulator *emulator, Buffer *snapshot) {
    return put_parts(emulator, ALL_PARTS, snapshot);
}

void emulator_restore(Emulator *emulator, const Buffer *snapshot) {
    take_parts(emulator, ALL_PARTS, snapshot->bytes, snapshot->size);
}

bool emulator_export(Emulator *emulator, Buffer *state) {
    size_t size = emulator->core->stateSize(emulator->core);
    void *own = calloc(1, size);
    bool done = own && emulator->core->saveState(emulator->core, own) &&
                buffer_append(state, own, size) && put_parts(emulator, LASTING_PARTS, state);
    free(own);
    return done;
}

bool emulator_import(Emulator *emulator, const Buffer *state) {
    size_t size = emulator->core->stateSize(emulator->core);
    const ResamplerState *sound = &emulator->sound.state;
    return state->size >= size && emulator->core->loadState(emulator->core, state->bytes) &&
           take_parts(emulator, LASTING_PARTS, state->bytes + size, state->size - size) &&
           sound->oldest < RESAMPLER_TAPS && sound->phase < CHIP_RATE;
}
