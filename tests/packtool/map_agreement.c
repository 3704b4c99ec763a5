// Usage: map_agreement RECORDING PACK SCALE. Prints whole_map_agreement as JSON, for commands.sh.
#include "base/listener.h"
#include "packtool/whole_map.h"
#include "record/replay.h"

int main(int argc, char **argv) {
    Error error = {.message = "wrong usage"};
    Source *source = argc == 4 ? replay_open(argv[1], &error) : NULL;
    Pack *pack = source ? pack_open(argv[2], listener_ignore_note, NULL, &error) : NULL;
    if (pack) {
        Agreement found = whole_map_agreement(source, pack, (int)strtol(argv[3], NULL, 10));
        printf("{\"cells\": %d, \"equal\": %d, \"equal_by_default\": %d}\n", found.cells,
               found.equal, found.equal_by_default);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    source_close(source);
    bool done = pack != NULL;
    pack_close(pack);
    return !done;
}
