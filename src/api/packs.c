#include "api/stage.h"

#include "base/listener.h"

#include <burnish/packs.h>

void burnish_init_pack_options(burnish_pack_options *options, size_t size) {
    burnish_pack_options defaults = {.size = size, .live = 1};
    write_sized(options, size, &defaults, sizeof defaults);
}

burnish_result burnish_set_packs(burnish_stage *stage, const burnish_pack_options *options) {
    burnish_pack_options chosen = burnish_default_pack_options();
    if (!read_sized(&chosen, sizeof chosen, options))
        return stage_refuse(stage, "the options must come from burnish_default_pack_options");
    if (chosen.count < 0 || (chosen.count && !chosen.paths))
        return stage_refuse(stage, "packs need their paths, and a count that is not negative");
    PackSetOptions packs = {.paths = chosen.paths,
                            .count = chosen.count,
                            .game = stage->options.game,
                            .live = chosen.live,
                            .complain = chosen.complain ? chosen.complain : listener_ignore_note,
                            .context = chosen.context};
    return presenter_set_packs(&stage->presenter, packs, &stage->error) ? BURNISH_OK
                                                                        : stage_failure(stage);
}
