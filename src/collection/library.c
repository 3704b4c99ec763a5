#include "collection/library.h"

bool library_open(Store *library, bool is_kept, Error *error) {
    return store_open(library, "library", is_kept, error);
}

char **library_folders(const Store *library) {
    GPtrArray *folders = g_ptr_array_new();
    const char *stored;
    const json_t *value;
    json_object_foreach(store_section(library, "folders"), stored, value) {
        char *folder = path_from_stored(stored);
        if (folder)
            g_ptr_array_add(folders, folder);
    }
    g_ptr_array_add(folders, NULL);
    return (char **)g_ptr_array_free(folders, false);
}

bool library_set_folder(Store *library, const char *folder, bool is_in, Error *error) {
    g_autofree char *stored = path_to_stored(folder);
    return !stored || store_set(library, "folders", stored, is_in ? json_true() : NULL, error);
}

static void free_recent(void *data) {
    RecentGame *game = data;
    g_free(game->key);
    g_free(game->title);
    g_free(game->path);
    g_free(game->core);
    g_free(game);
}

static RecentGame *new_recent(const char *key, const char *title, const json_t *entry) {
    RecentGame game = {g_strdup(key), g_strdup(title),
                       path_from_stored(json_text_at(entry, "file")),
                       path_from_stored(json_text_at(entry, "core"))};
    return g_memdup2(&game, sizeof game);
}

// The store has them in the order in which they were played.
GPtrArray *library_recent(const Store *library) {
    GPtrArray *games = g_ptr_array_new_with_free_func(free_recent);
    json_t *section = store_section(library, "recent"), *entry;
    const char *key;
    json_object_foreach(section, key, entry) {
        // A key names a file among the states.
        if (json_text_at(entry, "title") && !strchr(key, '/'))
            g_ptr_array_insert(games, 0, new_recent(key, json_text_at(entry, "title"), entry));
    }
    g_ptr_array_set_size(games, MIN((int)games->len, MOST_RECENT));
    for (guint i = 0; i < games->len; i++)
        if (strcmp(((RecentGame *)games->pdata[i])->key, OWN_GAME) == 0)
            return games;
    g_ptr_array_set_size(games, MIN((int)games->len, MOST_RECENT - 1));
    g_ptr_array_add(games, new_recent(OWN_GAME, OWN_GAME, NULL));
    return games;
}

char *title_of_file(const char *path) {
    const char *name = basename(path), *ending = path_ending(name);
    return g_utf8_make_valid(name, ending > name ? ending - name : -1);
}

char *title_of_game(const char *name) {
    return path_ends_with_any(name, GAME_FILES) ? title_of_file(name) : g_utf8_make_valid(name, -1);
}

bool library_note_played(Store *library, const LiveFacts *game, const char *path, Error *error) {
    bool is_own = strcmp(game->key, OWN_GAME) == 0;
    g_autofree char *title = title_of_game(game->name);
    g_autofree char *file = is_own ? NULL : path_to_stored(path);
    g_autofree char *core = path_to_stored(game->core);
    bool done =
        store_set(library, "recent", game->key,
                  json_pack("{ss ss* ss*}", "title", title, "file", file, "core", core), error);
    json_t *section = store_section(library, "recent");
    return done &&
           (json_object_size(section) <= MOST_RECENT ||
            library_forget(library, json_object_iter_key(json_object_iter(section)), error));
}

bool library_forget(Store *library, const char *key, Error *error) {
    return store_set(library, "recent", key, NULL, error);
}
