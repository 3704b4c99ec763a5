#include "host/game_file.h"

#include "base/file.h"

#include <sha1.h>

enum { LARGEST_GAME = 16 << 20 };

bool game_file_read(GameFile *game, const char *path, Error *error) {
    *game = (GameFile){0};
    if (!file_read(path, LARGEST_GAME, &game->contents, error))
        return false;
    snprintf(game->path, sizeof game->path, "%s", path);
    SHA1Data(game->contents.bytes, game->contents.size, game->fingerprint);
    return true;
}

void game_file_free(GameFile *game) {
    buffer_free(&game->contents);
}
