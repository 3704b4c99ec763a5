// The profile that a pack's art was dumped with. Another would cut the game into other images.
#pragma once

#include "pack/archive.h"

#include <jansson.h>

#define PACK_PROFILE_FOLDER "profile"
#define NO_PROFILE "none"

enum { LARGEST_PROFILE_FILE = 1 << 20, MOST_PROFILE_FILES = 64 };

// Its file's name, NO_PROFILE, or NULL if the manifest does not say.
const char *pack_profile_name(const json_t *manifest);
// False if a game is known to run with another. `about` is as a recording has it.
bool pack_profile_fits(const json_t *manifest, const json_t *about);

// Both take a name such as "game.lua" or "lib/glow.lua".
typedef struct {
    // As archive_read does.
    bool (*read)(void *context, const char *name, Buffer *contents, Error *error);
    bool (*write)(void *context, const char *name, const Buffer *contents, Error *error);
    void *context;
} ProfileCopier;

// Copies the profile, and those of the modules that it requires which can be read. The rest are
// taken to be Burnish's own.
bool pack_profile_copy(const char *name, const ProfileCopier *copier, Error *error);
// Reads one of those files from a pack.
bool pack_profile_read(Archive *archive, const char *name, Buffer *contents, Error *error);
