#include "collection/user_packs.h"

#include "base/folders.h"
#include "base/output.h"
#include "base/report.h"
#include "pack/pack.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER "packs"

// One that names none would fit them all.
static bool names_a_game(const Pack *pack) {
    return !pack_check_game(pack, NULL, NULL, &(Error){0});
}

static int may_be_a_pack(const struct dirent *entry) {
    return entry->d_name[0] != '.' &&
           (entry->d_type != DT_REG || path_ends_with(entry->d_name, ".zip"));
}

bool user_pack_fits(const char *path, const json_t *about, const Listener *listener) {
    Error error;
    Pack *pack = pack_peek(path, &error);
    if (!pack)
        tell_note(listener, "skipping a pack: %s", error.message);
    else if (!names_a_game(pack))
        tell_note(listener, "skipping the pack %s: it names no game", path);
    bool is_so = pack && names_a_game(pack) &&
                 pack_check_game(pack, json_text_at(about, "game"),
                                 json_text_at(about, "fingerprint"), &error);
    pack_close(pack);
    return is_so;
}

GStrv user_packs_find(const json_t *about, const Listener *listener) {
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    char folder[PATH_MAX];
    struct dirent **entries = NULL;
    int count = user_path(folder, FOLDER, &(Error){0})
                    ? scandir(folder, &entries, may_be_a_pack, versionsort)
                    : 0;
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        if (user_pack_fits(path, about, listener))
            g_strv_builder_add(found, path);
        free(entries[i]);
    }
    free(entries);
    return g_strv_builder_end(found);
}

bool looks_like_a_pack(const char *path) {
    Error error;
    Buffer none = {0};
    Archive *archive = archive_open(path, &error);
    bool is_so = archive && (archive_read(archive, PACK_MANIFEST, 0, &none, &error) ||
                             error.code == ERROR_LIMIT);
    buffer_free(&none);
    archive_close(archive);
    return is_so;
}

static bool is_same_pack(const char *a, const char *b) {
    struct stat ours, theirs;
    if (stat(a, &ours) != 0 || stat(b, &theirs) != 0)
        return false;
    if (ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino)
        return true;
    g_autoptr(GMappedFile) file = S_ISREG(ours.st_mode) && ours.st_size == theirs.st_size
                                      ? g_mapped_file_new(a, false, NULL)
                                      : NULL;
    return file && file_holds(b, g_mapped_file_get_contents(file), ours.st_size);
}

// A later one sorts after the earlier, and so lies on top. `same` may be NULL.
static char *choose_place(const char *name, const char *ending, const char *same, Error *error) {
    char folder[PATH_MAX];
    for (int number = 1; user_path(folder, FOLDER, error); number++) {
        g_autofree char *path = number == 1
                                    ? g_strdup_printf("%s/%s%s", folder, name, ending)
                                    : g_strdup_printf("%s/%s_%d%s", folder, name, number, ending);
        if (lstat(path, &(struct stat){0}) != 0 || (same && is_same_pack(same, path)))
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *user_packs_name(const char *name, Error *error) {
    return choose_place(name, "", NULL, error);
}

static char *name_of_game(const char *path, Error *error) {
    Pack *pack = pack_peek(path, error);
    const char *name = pack ? json_text_at(pack->manifest, "game") : NULL;
    char *game = pack && names_a_game(pack) ? g_strdup(name ? name : "its game") : NULL;
    if (pack && !game)
        error_set(error, ERROR_FORMAT, "the pack %s names no game; add it in a game's menu", path);
    pack_close(pack);
    return game;
}

char *user_packs_add(const char *path, char **game, Error *error) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    bool is_folder = g_file_test(whole, G_FILE_TEST_IS_DIR);
    if (!is_folder)
        name[strlen(name) - strlen(path_ending(name))] = 0;
    g_autofree char *place =
        (*game = name_of_game(path, error))
            ? choose_place(name + strspn(name, "."), is_folder ? "" : ".zip", whole, error)
            : NULL;
    bool done = place && (access(place, F_OK) == 0 ||
                          (folder_make_for(place, error) &&
                           (is_folder ? output_link : output_copy)(whole, place, error)));
    return done ? g_steal_pointer(&place) : NULL;
}
