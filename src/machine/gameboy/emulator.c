#include "machine/gameboy/emulator.h"

#include "base/numbers.h"
#include "machine/gameboy/gameboy.h"
#include "stream/input.h"

// A game that keeps switching its display on and off never comes to a vertical blank.
enum { LONGEST_FRAME = 3 * 2 * GB_VIDEO_TOTAL_LENGTH };

#define EMULATOR_OF(pointer, member) ((Emulator *)((char *)(pointer) - offsetof(Emulator, member)))

static void say_nothing(struct mLogger *logger, int category, enum mLogLevel level,
                        const char *format, va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

static void hear(struct mAVStream *listener, int16_t left, int16_t right) {
    resampler_add(&EMULATOR_OF(listener, listener)->sound, left, right);
}

// The cartridge's clock keeps the emulator's time, so that a run can be repeated.
static time_t tell_time(struct mRTCSource *clock) {
    const Emulator *emulator = EMULATOR_OF(clock, clock);
    return emulator->date + (time_t)(emulator->ticks / TICKS_A_SECOND);
}

bool emulator_open(Emulator *emulator, const Buffer *rom, Error *error) {
    if (!mgba_load(&emulator->mgba, error))
        return false;
    // mGBA has one logger for the process, and without one it prints.
    static const struct mLogger silence = {.log = say_nothing};
    emulator->mgba.mLogSetDefaultLogger((struct mLogger *)&silence);
    struct mCore *core = emulator->mgba.GBCoreCreate();
    if (!core || !core->init(core)) {
        free(core);
        return error_no_memory(error);
    }
    emulator->mgba.mCoreInitConfig(core, NULL);
    emulator->core = core;
    struct GB *gb = emulator->gb = core->board;
    emulator->clock.unixTime = tell_time;
    gb->memory.rtc = &emulator->clock;
    // mGBA reads whole banks, and would take one that is missing for another.
    if (!gameboy_pad_rom(rom, &emulator->rom))
        return error_no_memory(error);
    if (!core->loadROM(
            core, emulator->mgba.VFileFromConstMemory(emulator->rom.bytes, emulator->rom.size)))
        return error_set(error, ERROR_EMULATOR, "mGBA cannot load the cartridge");
    // Never a Super Game Boy, which colours the picture after it is drawn.
    emulator->mgba.GBDetectModel(gb);
    gb->model = gb->model >= GB_MODEL_CGB ? GB_MODEL_CGB : GB_MODEL_DMG;
    gb->video.sgbBorders = false;
    beam_attach(&emulator->beam, &emulator->mgba, gb);
    core->reset(core);
    // As a Color does, or the boot logo would flash up, and be in every pack.
    memset(gb->video.vram + GB_BASE_MAP, 0, GB_SIZE_MAP);
    // mGBA waits for a mapper to switch the cartridge's RAM on, even where there is none.
    gb->memory.sramAccess |= gb->memory.mbcType == GB_MBC_NONE && gb->sramSize;
    resampler_init(&emulator->sound);
    emulator->listener.postAudioFrame = hear;
    gb->stream = &emulator->listener;
    gb->audio.samples = 0; // leaves mGBA's resampler idle
    return true;
}

void emulator_close(Emulator *emulator) {
    if (emulator->core) {
        emulator->mgba.mCoreConfigDeinit(&emulator->core->config);
        emulator->core->deinit(emulator->core);
    }
    buffer_free(&emulator->rom);
}

static uint32_t keys_of(uint32_t buttons) {
    static const uint32_t buttons_of_key[] = {[GB_KEY_A] = BUTTON_A | BUTTON_FIRE,
                                              [GB_KEY_B] = BUTTON_B,
                                              [GB_KEY_SELECT] = BUTTON_SELECT,
                                              [GB_KEY_START] = BUTTON_START,
                                              [GB_KEY_RIGHT] = BUTTON_RIGHT,
                                              [GB_KEY_LEFT] = BUTTON_LEFT,
                                              [GB_KEY_UP] = BUTTON_UP,
                                              [GB_KEY_DOWN] = BUTTON_DOWN};
    uint32_t keys = 0;
    for (int key = 0; key < COUNT_OF(buttons_of_key); key++)
        keys |= buttons & buttons_of_key[key] ? 1U << key : 0;
    return keys;
}

// mGBA 0.10.1 does not look at a silent square channel, and after 256 seconds takes the time of its
// last look for one in the future, until which it stays mute.
static void keep_channel_recent(struct GBAudioSquareChannel *channel, uint32_t now) {
    if (now - (uint32_t)channel->lastUpdate > INT32_MAX - 2 * LONGEST_FRAME)
        channel->lastUpdate = (int32_t)now;
}

void emulator_run(Emulator *emulator, uint32_t buttons) {
    struct GB *gb = emulator->gb;
    emulator->sound.pair_count = 0;
    beam_begin_frame(&emulator->beam);
    emulator->core->setKeys(emulator->core, keys_of(buttons));
    uint32_t frame = gb->video.frameCounter, start = emulator->mgba.mTimingCurrentTime(&gb->timing),
             ticks = 0;
    keep_channel_recent(&gb->audio.ch1, start);
    keep_channel_recent(&gb->audio.ch2, start);
    while (gb->video.frameCounter == frame && ticks < LONGEST_FRAME) {
        emulator->core->runLoop(emulator->core);
        ticks = emulator->mgba.mTimingCurrentTime(&gb->timing) - start;
    }
    emulator->ticks += ticks;
    emulator->vbl++;
    beam_end_frame(&emulator->beam);
}

static size_t working_ram_size(const struct GB *gb) {
    return gb->model >= GB_MODEL_CGB ? GB_SIZE_WORKING_RAM : 2 * GB_SIZE_WORKING_RAM_BANK0;
}

size_t emulator_place_in_ram(const Emulator *emulator, uint32_t address) {
    const struct GB *gb = emulator->gb;
    uint32_t working = address - GB_BASE_WORKING_RAM_BANK0, high = address - GB_BASE_HRAM,
             external = address - GB_BASE_EXTERNAL_RAM;
    if (working < 2 * GB_SIZE_WORKING_RAM_BANK0)
        return working;
    if (high < sizeof gb->memory.hram)
        return working_ram_size(gb) + high;
    return external < GB_SIZE_EXTERNAL_RAM
               ? working_ram_size(gb) + sizeof gb->memory.hram + external
               : SIZE_MAX;
}

bool emulator_read_ram(const Emulator *emulator, Buffer *ram) {
    const struct GB *gb = emulator->gb;
    return buffer_append(ram, gb->memory.wram, working_ram_size(gb)) &&
           buffer_append(ram, gb->memory.hram, sizeof gb->memory.hram) &&
           buffer_append(ram, gb->memory.sram, gb->sramSize);
}
