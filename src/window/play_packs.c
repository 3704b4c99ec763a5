// The packs of a game in play: those that the command line names, or else those in the user's
// folder and in the settings, and the player's own choices over them.
#include "window/app.h"

#include "base/folders.h"
#include "collection/user_packs.h"

#define PREFIX "pack "

PathList play_list_packs(const Play *play) {
    PathList list = {0};
    EACH(PlayPack, pack, play->packs) {
        if (pack->is_on && list.count < MOST_PATHS)
            list.items[list.count++] = pack->path;
    }
    return list;
}

static bool put_on(void *context, Error *error) {
    Play *play = context;
    PathList list = play_list_packs(play);
    if (list.count > PACK_SET_MOST)
        return error_set(error, ERROR_LIMIT, "a game has at most %d packs", PACK_SET_MOST);
    if (!painter_add_packs(play->painter, &list, play->game->about, true, play->listener, error))
        return false;
    live_follow_packs(play->launch->live, &list);
    if (list.count &&
        preference_get(&play->app->preferences, app_game_key(play->app), PREFER_ART) != LOOK_HD)
        tell_alert(&play->game->listener, "packs show only with HD art");
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    g_autofree char *first = path_to_stored(a);
    g_autofree char *second = path_to_stored(b);
    g_autofree char *ours = realpath(a, NULL);
    g_autofree char *theirs = realpath(b, NULL);
    return g_strcmp0(first, second) == 0 || (ours && g_strcmp0(ours, theirs) == 0);
}

// NULL when memory runs out.
static PlayPack *find_or_add(Play *play, const char *path, bool is_chosen) {
    EACH(PlayPack, pack, play->packs) {
        if (is_same_file(pack->path, path))
            return pack;
    }
    PlayPack *added = buffer_extend(&play->packs, sizeof *added);
    if (added)
        *added = (PlayPack){g_strdup(path), !is_chosen, is_chosen};
    return added;
}

static void follow_choices(Play *play, const char *game) {
    const Store *choices = &play->app->preferences.choices;
    const char *name;
    const json_t *choice;
    json_object_foreach(choices_list(choices, game), name, choice) {
        g_autofree char *path =
            g_str_has_prefix(name, PREFIX) ? path_from_stored(name + strlen(PREFIX)) : NULL;
        bool is_on = g_strcmp0(choices_get(choices, game, name, NULL), "on") == 0;
        PlayPack *pack = path && (is_on || g_file_test(path, G_FILE_TEST_EXISTS))
                             ? find_or_add(play, path, true)
                             : NULL;
        if (pack)
            pack->is_on = is_on;
    }
}

bool play_open_packs(Play *play, Error *error) {
    const WindowConfig *config = play->app->config;
    const char *game = app_game_key(play->app);
    PathList named = play->launch->wish.first ? config->picture.packs : (PathList){0};
    bool is_given = named.count;
    if (!config->prepare(config->context, play->game, &named, error))
        return false;
    g_auto(GStrv) found = is_given ? NULL : user_packs_find(play->game->about, play->listener);
    for (int i = 0; found && found[i]; i++) {
        PlayPack *pack = find_or_add(play, found[i], true);
        if (pack)
            pack->is_on = true;
    }
    for (int i = 0; i < named.count; i++)
        find_or_add(play, named.items[i], false);
    char own[PATH_MAX];
    if (g_strcmp0(game, OWN_GAME) == 0 && own_path(own, OWN_GAME_PACK, &(Error){0}))
        find_or_add(play, own, true);
    if (game && !is_given)
        follow_choices(play, game);
    if (put_on(play, error))
        return true;
    // One that was chosen in the menu must not keep the player from that menu.
    bool has_chosen = false;
    EACH(PlayPack, pack, play->packs) {
        has_chosen |= pack->is_chosen && pack->is_on;
        pack->is_on &= !pack->is_chosen;
    }
    if (has_chosen)
        tell_alert(&play->game->listener, "your packs are left out: %s", error->message);
    return has_chosen && put_on(play, error);
}

bool play_set_pack(Play *play, const char *path, bool is_on, Error *error) {
    size_t size = play->packs.size;
    PlayPack *pack = find_or_add(play, path, true);
    if (!pack)
        return error_no_memory(error);
    bool was_on = pack->is_on;
    pack->is_on = is_on;
    if (!live_hold_for(play->launch->live, put_on, play, error)) {
        pack->is_on = was_on;
        if (play->packs.size > size)
            g_free(pack->path);
        play->packs.size = size;
        return false;
    }
    play_follow_style(play);
    const char *game = app_game_key(play->app);
    g_autofree char *stored = path_to_stored(path);
    g_autofree char *name = g_strconcat(PREFIX, stored, NULL);
    Error failure;
    app_check_kept(play->app,
                   !game || choices_set(&play->app->preferences.choices, game, name,
                                        is_on ? "on" : "off", NULL, &failure),
                   &failure);
    return true;
}

void app_take_pack(App *app, const char *path) {
    Error error;
    Play *play = app->play;
    g_autofree char *game = NULL;
    g_autofree char *kept = user_packs_add(path, &game, &error);
    if (kept && (!play || !user_pack_fits(kept, play->game->about, play->listener)))
        app_say(app, phrase_of("The pack is kept\tfor %s", game).text);
    else if (kept && play_set_pack(play, kept, true, &error))
        app_say(app, "The pack is on\tand is kept for this game");
    else
        app_refuse_drop(app, &error);
    menu_note_change(&app->menu);
}

void play_free_packs(Play *play) {
    EACH(PlayPack, pack, play->packs) {
        g_free(pack->path);
    }
    buffer_free(&play->packs);
}
