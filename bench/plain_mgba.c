// The Game Boy benchmark's peer: mGBA making pictures and sound at 1x, with no machine around it.
#include "bench.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "machine/input_script.h"

// The layout of mGBA's structures depends on this, so it comes first.
#include <mgba/flags.h>

#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gb/core.h>

enum { PICTURE_SIDE = 256 }; // with room for a Super Game Boy's border

static void ignore(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                   va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

static uint32_t keys_of(Input input) {
    static const uint32_t buttons[] = {
        BUTTON_A | BUTTON_FIRE, BUTTON_B,    BUTTON_SELECT, BUTTON_START,
        BUTTON_RIGHT,           BUTTON_LEFT, BUTTON_UP,     BUTTON_DOWN};
    uint32_t keys = 0;
    for (int key = 0; key < COUNT_OF(buttons); key++)
        keys |= input.buttons & buttons[key] ? 1u << key : 0;
    return keys;
}

static double time_run(struct mCore *core, const InputScript *script, uint32_t vbls) {
    core->reset(core);
    double begun = clock_now();
    for (uint32_t vbl = 0; vbl < vbls; vbl++) {
        core->setKeys(core, keys_of(input_script_at(script, vbl)));
        core->runFrame(core);
        // mGBA stops making samples when nobody takes them.
        blip_clear(core->getAudioChannel(core, 0));
        blip_clear(core->getAudioChannel(core, 1));
    }
    return clock_now() - begun;
}

bool bench_plain_mgba(const GameConfig *config, double *seconds, Error *error) {
    static struct mLogger silence = {.log = ignore};
    static color_t picture[PICTURE_SIDE * PICTURE_SIDE];
    mLogSetDefaultLogger(&silence);
    struct mCore *core = GBCoreCreate();
    if (!core->init(core))
        return error_no_memory(error);
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, picture, PICTURE_SIDE);
    InputScript script = {0};
    bool done = input_script_load(&script, config->inputs, error) &&
                (mCoreLoadFile(core, config->subject) ||
                 error_set(error, ERROR_FORMAT, "mGBA cannot load %s", config->subject));
    if (done)
        *seconds = time_run(core, &script, config->vbls);
    input_script_free(&script);
    mCoreConfigDeinit(&core->config);
    core->deinit(core);
    return done;
}
