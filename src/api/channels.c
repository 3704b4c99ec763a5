#include "api/stage.h"

#include <stdlib.h>

_Static_assert((int)BURNISH_EASE_IN_OUT == (int)EASE_IN_OUT, "the same easings");

typedef struct {
    Channel started;
    Effect planned; // for the next start
} ChannelState;

static ChannelState state_of(const burnish_stage *stage, uint32_t handle) {
    const ChannelState *kept = handle ? key_map_get(&stage->channels, handle) : NULL;
    return kept ? *kept : (ChannelState){{.handle = handle, .target = EFFECT_NONE}, EFFECT_NONE};
}

static burnish_result keep(burnish_stage *stage, ChannelState state) {
    uint32_t handle = state.started.handle;
    if (!handle)
        return stage_refuse(stage, "a channel's handle cannot be 0");
    if (!channel_is_valid(&(Channel){.target = state.planned}))
        return stage_refuse(stage, "a channel's scale is 0 to 64, and its offset within 2^20");
    if (!channel_is_valid(&state.started))
        return stage_refuse(stage, "a channel's clock is 0 to 3600 seconds");
    ChannelState *kept = key_map_get(&stage->channels, handle);
    if (!kept) {
        kept = malloc(sizeof *kept);
        if (!kept || !key_map_put(&stage->channels, handle, kept)) {
            free(kept);
            return stage_out_of_memory(stage);
        }
    }
    *kept = state;
    return BURNISH_OK;
}

Channel stage_channel(const burnish_stage *stage, uint32_t handle) {
    return state_of(stage, handle).started;
}

burnish_result burnish_channel_offset(burnish_stage *stage, uint32_t handle, float x, float y) {
    ChannelState state = state_of(stage, handle);
    state.planned.offset = (Vec2){x, y};
    return keep(stage, state);
}

burnish_result burnish_channel_scale(burnish_stage *stage, uint32_t handle, float factor) {
    ChannelState state = state_of(stage, handle);
    state.planned.scale = factor;
    return keep(stage, state);
}

burnish_result burnish_channel_scale_percent(burnish_stage *stage, uint32_t handle, float percent) {
    return burnish_channel_scale(stage, handle, percent / 100);
}

burnish_result burnish_channel_colour(burnish_stage *stage, uint32_t handle, uint32_t rgb) {
    ChannelState state = state_of(stage, handle);
    state.planned.tint = rgb & 0xffffff;
    return keep(stage, state);
}

burnish_result burnish_channel_alpha(burnish_stage *stage, uint32_t handle, uint8_t alpha) {
    ChannelState state = state_of(stage, handle);
    state.planned.alpha = alpha;
    return keep(stage, state);
}

burnish_result burnish_channel_start(burnish_stage *stage, uint32_t handle, burnish_clock clock) {
    if ((unsigned)clock.easing >= EASE_COUNT)
        return stage_refuse(stage, "there is no such easing");
    ChannelState state = state_of(stage, handle);
    state.started =
        (Channel){handle, ++stage->generation, state.planned, clock.seconds, clock.easing};
    return keep(stage, state);
}

void burnish_channel_forget(burnish_stage *stage, uint32_t handle) {
    ChannelState *kept = handle ? key_map_get(&stage->channels, handle) : NULL;
    if (kept)
        key_map_remove(&stage->channels, handle);
    free(kept);
}

static bool free_state(void *state, void *context) {
    (void)context;
    free(state);
    return true;
}

void stage_free_channels(burnish_stage *stage) {
    key_map_sweep(&stage->channels, free_state, NULL);
    key_map_free(&stage->channels);
}
