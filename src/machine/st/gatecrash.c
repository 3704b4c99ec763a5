// Gatecrash marks itself, and keeps its seed, just after the program header and a branch.
#include "machine/st/st.h"

#include "base/folders.h"
#include "machine/kinds.h"

#include <sha1.h>
#include <string.h>

static const char mark[] = "GATECRASH";

enum { MARK_AT = 30, SEED_AT = MARK_AT + sizeof mark, USUAL_SEED = 1 };

static void put_seed(GameFile *file, uint32_t seed) {
    for (int i = 0; i < 4; i++)
        file->contents.bytes[SEED_AT + i] = (uint8_t)(seed >> (24 - 8 * i));
}

void gatecrash_identify(Setup *setup, const json_t *seed) {
    GameFile *file = &setup->file;
    if (file->contents.size <= SEED_AT + 4 ||
        memcmp(file->contents.bytes + MARK_AT, mark, sizeof mark) != 0)
        return;
    if (seed) {
        // A seed makes no other game, but a checkpoint has the program with its seed in place.
        put_seed(file, USUAL_SEED);
        SHA1Data(file->contents.bytes, file->contents.size, file->fingerprint);
        put_seed(file, (uint32_t)json_integer_value(seed));
    }
    char own[PATH_MAX], fingerprint[FINGERPRINT_SIZE];
    setup->title = OWN_GAME;
    setup->is_own_build = own_path(own, OWN_GAME_FILE, &(Error){0}) && SHA1File(own, fingerprint) &&
                          strcmp(fingerprint, file->fingerprint) == 0;
}
