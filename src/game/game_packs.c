#include "game/game_packs.h"

#include "base/folders.h"
#include "base/phrase.h"
#include "game/places.h"
#include "pack/pack.h"
#include "pack/pack_profile.h"

#include <sha1.h>
#include <unistd.h>

typedef struct {
    Archive *archive;
    const char *folder;
} Unpacking;

typedef struct {
    const char *name;
    char *path;
} Search;

// The fingerprint may be any file's, since anybody can make a pack.
static bool takes_profile(const char *place, void *context) {
    const Search *search = context;
    snprintf(search->path, PATH_MAX, "%s", place);
    return path_ends_with(place, ".lua") && strcmp(basename(place), search->name) == 0 &&
           access(place, R_OK) == 0;
}

bool find_named_profile(const json_t *manifest, char path[PATH_MAX]) {
    const char *fingerprint = json_text_at(manifest, "profile_fingerprint");
    Search search = {pack_profile_name(manifest), path};
    Phrase name = phrase_of("profiles/%s", search.name);
    char place[PATH_MAX];
    return (fingerprint && places_try(fingerprint, 0, takes_profile, &search)) ||
           (user_path(place, name.text, &(Error){0}) && takes_profile(place, &search)) ||
           (own_path(place, name.text, &(Error){0}) && takes_profile(place, &search));
}

static bool may_choose(const Game *game) {
    return game->setup.kind->find_profile && !game->config.profile && !game->config.autoplayer.open;
}

// What a pack would have a game run with.
typedef struct {
    Pack *pack;                         // NULL if none has a say
    char fingerprint[FINGERPRINT_SIZE]; // empty for no profile
    bool is_carried;
    char path[PATH_MAX]; // unless it is
} Wish;

static bool can_be_had(Wish *wish) {
    const char *name = pack_profile_name(wish->pack->manifest);
    Buffer text = {0};
    if (!name || strcmp(name, NO_PROFILE) == 0)
        return name;
    if (pack_profile_read(wish->pack->archive, name, &text, &(Error){0})) {
        SHA1Data(text.bytes, text.size, wish->fingerprint);
        buffer_free(&text);
        return wish->is_carried = true;
    }
    return find_named_profile(wish->pack->manifest, wish->path) &&
           SHA1File(wish->path, wish->fingerprint);
}

// Whoever shows a pack tells of its faults. Close the wish's.
static void find_wish(const Game *game, const PathList *packs, Wish *wish) {
    const Setup *setup = &game->setup;
    for (int i = may_choose(game) ? packs->count : 0; i--; pack_close(wish->pack)) {
        *wish = (Wish){pack_peek(packs->items[i], &(Error){0})};
        if (wish->pack &&
            pack_check_game(wish->pack, setup->name, setup->file.fingerprint, &(Error){0}) &&
            can_be_had(wish))
            return;
    }
    wish->pack = NULL;
}

static bool is_unmet(const Game *game, const Wish *wish) {
    char used[FINGERPRINT_SIZE] = "";
    if (wish->pack && game->setup.profile[0])
        SHA1File(game->setup.profile, used);
    return wish->pack && strcmp(used, wish->fingerprint) != 0;
}

static bool read_carried(void *context, const char *name, Buffer *contents, Error *error) {
    return pack_profile_read(((Unpacking *)context)->archive, name, contents, error);
}

static bool write_unpacked(void *context, const char *name, const Buffer *contents, Error *error) {
    char path[PATH_MAX];
    return path_join(path, ((Unpacking *)context)->folder, name, error) &&
           folder_make_for(path, error) &&
           output_write(path, &vouched_file, contents->bytes, contents->size, error);
}

static bool meet(Game *game, const Wish *wish, Error *error) {
    memcpy(game->setup.profile, wish->path, sizeof wish->path);
    if (!wish->is_carried)
        return true;
    const char *name = pack_profile_name(wish->pack->manifest), *folder = game->unpacked.path;
    return temp_folder_open(&game->unpacked, NULL, error) &&
           pack_profile_copy(name,
                             &(ProfileCopier){read_carried, write_unpacked,
                                              &(Unpacking){wish->pack->archive, folder}},
                             error) &&
           path_join(game->setup.profile, folder, name, error);
}

bool game_packs_choose_profile(Game *game, Error *error) {
    Wish wish;
    find_wish(game, &game->config.packs, &wish);
    bool done = !is_unmet(game, &wish) || meet(game, &wish, error);
    pack_close(wish.pack);
    return done;
}

bool game_packs_need_reopening(const Game *game, const PathList *packs) {
    Wish wish;
    find_wish(game, packs, &wish);
    bool needs = is_unmet(game, &wish);
    pack_close(wish.pack);
    return needs;
}

bool game_packs_watch_bytes(Game *game, Error *error) {
    const Setup *setup = &game->setup;
    WatchList list = {0};
    bool done = true;
    for (int i = game->config.packs.count; done && i--;) {
        const char *path = game->config.packs.items[i];
        Pack *pack = pack_open(path, listener_ignore_note, NULL, error);
        done = pack && (pack_check_game(pack, setup->name, setup->file.fingerprint, error) ||
                        error_set(error, error->code, "the pack %s: %s", path, error->message));
        if (done)
            pack_list_bytes(pack, &list);
        pack_close(pack);
    }
    session_watch_bytes(game->session, &list);
    return done;
}
