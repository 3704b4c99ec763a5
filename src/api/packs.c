#include "api/stage.h"

#include "pack/pack_set.h"

#include <burnish/packs.h>
#include <stdlib.h>
#include <string.h>

struct StagePacks {
    PackSet *set;
    char *paths[PACK_SET_MOST];
};

void burnish_init_pack_options(burnish_pack_options *options, size_t size) {
    burnish_pack_options defaults = {.size = size, .live = 1};
    write_sized(options, size, &defaults, sizeof defaults);
}

static void close_packs(StagePacks *packs) {
    if (!packs)
        return;
    pack_set_close(packs->set);
    for (int i = 0; i < PACK_SET_MOST; i++)
        free(packs->paths[i]);
    free(packs);
}

static void keep_quiet(void *context, const char *message) {
    (void)context;
    (void)message;
}

static StagePacks *open_packs(burnish_stage *stage, const burnish_pack_options *options) {
    StagePacks *packs = calloc(1, sizeof *packs);
    bool copied = packs != NULL;
    for (int i = 0; copied && i < options->count; i++)
        copied = (packs->paths[i] = strdup(options->paths[i])) != NULL;
    if (copied)
        packs->set = pack_set_open(
            &(PackSetOptions){.paths = (const char *const *)packs->paths,
                              .count = options->count,
                              .game = stage->options.game,
                              .scale = stage->options.scale,
                              .live = options->live,
                              .complain = options->complain ? options->complain : keep_quiet,
                              .context = options->context},
            &stage->error);
    else
        error_no_memory(&stage->error);
    if (copied && packs->set)
        return packs;
    close_packs(packs);
    return NULL;
}

burnish_result burnish_set_packs(burnish_stage *stage, const burnish_pack_options *options) {
    burnish_pack_options chosen = burnish_default_pack_options();
    if (!read_sized(&chosen, sizeof chosen, options))
        return stage_refuse(stage, "the options must come from burnish_default_pack_options");
    if (chosen.count < 0 || (chosen.count && !chosen.paths))
        return stage_refuse(stage, "packs need their paths, and a count that is not negative");
    if (chosen.count > PACK_SET_MOST) {
        error_set(&stage->error, ERROR_LIMIT, "at most %d packs can be layered", PACK_SET_MOST);
        return stage_failure(stage);
    }
    StagePacks *packs = chosen.count ? open_packs(stage, &chosen) : NULL;
    // The frame on show may stay for long, so it does not wait for the next to get its art.
    const Frame *frame = timeline_frame(stage->timeline);
    ArtSource source = packs ? pack_set_source(packs->set) : (ArtSource){0};
    if ((chosen.count && !packs) ||
        (packs && frame && !source.prepare(source.context, &frame->scene, &stage->error))) {
        close_packs(packs);
        return stage_failure(stage);
    }
    art_cache_set_source(stage->cache, source);
    close_packs(stage->packs);
    stage->packs = packs;
    stage->close_packs = close_packs;
    return BURNISH_OK;
}

bool stage_packs_allow_additions(const burnish_stage *stage) {
    return !stage->packs || pack_set_allows_additions(stage->packs->set);
}
