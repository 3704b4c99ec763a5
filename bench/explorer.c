// The images that the explorer finds, beside those that random input finds in as many VBLs.
#include "base/output.h"
#include "bench.h"

#include "app/pilot/explore.h"
#include "app/runtime.h"

#include <string.h>

bool bench_explorer(const Subject *subject, Error *error) {
    static const char into_gatecrash[] = "200 fire\n208\n334\n";
    Options options = subject->options;
    options.vbls = 0;
    options.seed = 101;
    options.given |= TAKES(SEED);
    // Gatecrash's own script plays the whole game.
    char inputs[PATH_MAX];
    if (!options.subject) {
        options.inputs = inputs;
        if (!path_join(inputs, subject->folder, "start.inputs", error) ||
            !output_write(inputs, &vouched_file, into_gatecrash, strlen(into_gatecrash), error))
            return false;
    }
    Journal explorer = {0}, peer = {0};
    bool done = explore_quietly(&options, &explorer, error);
    options.player = PLAYER_RANDOM;
    done = done && explore_quietly(&options, &peer, error);
    int found = sightings_count(&explorer.images), at_random = sightings_count(&peer.images);
    if (done)
        printf("  %u VBLs of search find %d images, %.2f times as many (peer: random input for %u "
               "VBLs, %d)\n",
               explorer.spent, found, (double)found / at_random, peer.spent, at_random);
    journal_free(&explorer);
    journal_free(&peer);
    return done;
}
