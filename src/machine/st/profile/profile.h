// A game's profile: a sandboxed Lua program whose hooks turn the game's drawing into commands.
// docs/profiles.md is its author's guide.
#pragma once

#include "base/error.h"
#include "machine/st/profile/planar.h"
#include "machine/st/rehearsal/guest.h"
#include "stream/command.h"

enum {
    PROFILE_API = 1,
    PROFILE_MEMORY = 64 << 20,
    PROFILE_BUDGET = 5000000, // Lua instructions for one hook, or for loading
    PROFILE_SECONDS = 3,      // for all hooks of one VBL, or for loading
};

typedef struct Profile Profile;

// `require` looks in "lib" beside the file, then in `modules`. A profile runs only on the thread
// that loaded it, and is timed with the signal SIGRTMIN.
Profile *profile_load(const char *path, const char *modules, Error *error);
void profile_destroy(Profile *profile);

const char *profile_name(const Profile *profile);
bool profile_has_fingerprint(const Profile *profile, const char *fingerprint);

// Both must outlive the profile. Call once, before anything below.
bool profile_attach(Profile *profile, const Guest *guest, CommandList *commands, Error *error);
// The same, for a game that is under way and must outlive a slip in the profile: every error is
// only a fault, and one that uses up the budget, the time or the memory switches the profile off.
bool profile_attach_late(Profile *profile, const Guest *guest, CommandList *commands, Error *error);
// Finds the game in RAM by its signature, and again if it has moved, then runs `on_vbl`.
bool profile_end_vbl(Profile *profile, Error *error);
bool profile_is_located(const Profile *profile);
// A bit for each even address of RAM, set where there is a hook. The pointer never changes.
const uint8_t *profile_hook_map(const Profile *profile);
// Fills that map, and gives a COMMAND_HOOK_SET for each hook. profile_end_vbl does so when they
// move.
void profile_place_hooks(Profile *profile);

// A fault that the game's values may have caused is no error: it becomes a COMMAND_FAULT.
bool profile_run_hook(Profile *profile, uint32_t address, Error *error);

// All that the profile remembers. Copy it out, and later back to the same place.
void *profile_state(const Profile *profile, size_t *size);
