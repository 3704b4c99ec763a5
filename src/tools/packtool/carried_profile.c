#include "tools/packtool/carried_profile.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "game/game_packs.h"
#include "pack/pack_profile.h"

#include <sha1.h>

typedef struct {
    ZipOutput *zip;
    Pack *pack;
    char path[PATH_MAX]; // empty if it lies in the pack's folder
} Carrier;

static bool read_file(void *context, const char *name, Buffer *contents, Error *error) {
    const Carrier *carrier = context;
    if (!carrier->path[0])
        return pack_profile_read(carrier->pack->archive, name, contents, error);
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", (int)(basename(carrier->path) - carrier->path),
             carrier->path, name);
    return file_read(path, LARGEST_PROFILE_FILE, contents, error);
}

static bool add_file(void *context, const char *name, const Buffer *contents, Error *error) {
    const Carrier *carrier = context;
    Buffer copy = {0};
    char fingerprint[FINGERPRINT_SIZE];
    if (!strchr(name, '/'))
        json_object_set_new(carrier->pack->manifest, "profile_fingerprint",
                            json_string(SHA1Data(contents->bytes, contents->size, fingerprint)));
    if (!buffer_append(&copy, contents->bytes, contents->size))
        return error_no_memory(error);
    return zip_output_add(carrier->zip, phrase_of(PACK_PROFILE_FOLDER "/%s", name).text, copy.bytes,
                          copy.size, error);
}

// Our own game and its profile change together.
static bool is_our_games(const Pack *pack, const char *path) {
    char own[PATH_MAX];
    const char *game = json_text_at(pack->manifest, "game");
    return game && strcmp(game, OWN_GAME) == 0 &&
           own_path(own, phrase_of("profiles/%s", basename(path)).text, &(Error){0}) &&
           strcmp(own, path) == 0;
}

static bool is_in_folder(const Pack *pack, const char *name) {
    Buffer text = {0};
    bool is_so = pack_profile_read(pack->archive, name, &text, &(Error){0});
    buffer_free(&text);
    return is_so;
}

bool carry_profile(ZipOutput *zip, Pack *pack, const char *named, const Listener *listener,
                   Error *error) {
    Carrier carrier = {zip, pack};
    if (named) {
        json_object_set_new(pack->manifest, "profile", json_of_text(basename(named)));
        json_object_del(pack->manifest, "profile_fingerprint");
        snprintf(carrier.path, sizeof carrier.path, "%s", named);
    }
    const char *name = pack_profile_name(pack->manifest);
    if (!name)
        return !named || error_set(error, ERROR_USAGE, "'%s' is no profile's file", named);
    if (strcmp(name, NO_PROFILE) == 0)
        return true;
    if (!named && !is_in_folder(pack, name) && !find_named_profile(pack->manifest, carrier.path)) {
        tell_note(listener,
                  "the art was made with the profile %s, which was not found, so players "
                  "need their own; --profile says where it is",
                  name);
        return true;
    }
    return is_our_games(pack, carrier.path) ||
           pack_profile_copy(name, &(ProfileCopier){read_file, add_file, &carrier}, error);
}
