// The images that the explorer finds, beside those that random input finds in as many VBLs.
#include "bench.h"

#include "cli/console.h"
#include "tools/explore/explore.h"

#include <string.h>

typedef struct {
    int images, vbls, start_vbl;
} Finds;

static bool search(const GameConfig *config, bool at_random, Finds *finds, Error *error) {
    Report report = {console_open_text(true), .listener = config->listener};
    bool done = explore_game(config, at_random, NULL, &report, error) &&
                json_unpack(report.json, "{si si si}", "images", &finds->images, "vbls",
                            &finds->vbls, "start_vbl", &finds->start_vbl) == 0;
    fclose(report.text);
    json_decref(report.json);
    return done;
}

bool bench_explorer(const Subject *subject, Error *error) {
    static const char into_gatecrash[] = "200 fire\n208\n334\n";
    GameConfig config = subject->config;
    config.vbls = 0;
    config.seed = 101;
    config.has_seed = true;
    // Gatecrash's own script plays the whole game.
    char inputs[PATH_MAX];
    if (!config.subject) {
        config.inputs = inputs;
        if (!path_join(inputs, subject->folder, "start.inputs", error) ||
            !output_write(inputs, &vouched_file, into_gatecrash, strlen(into_gatecrash), error))
            return false;
    }
    Finds ours, peer;
    if (!search(&config, false, &ours, error) || !search(&config, true, &peer, error))
        return false;
    printf("  %d VBLs of search find %d images, %.2f times as many (peer: random input for %d "
           "VBLs, %d)\n",
           ours.vbls - ours.start_vbl, ours.images, (double)ours.images / peer.images,
           peer.vbls - peer.start_vbl, peer.images);
    return true;
}
