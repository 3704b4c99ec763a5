// From one game to the next, in the same window.
#include "window/app.h"

#include "collection/library.h"
#include "collection/user_packs.h"
#include "record/chunk.h"
#include "window/menu/screens.h"

static void create_launch(App *app, GameWish wish) {
    const GameConfig *first = &app->config->game;
    // One that the command line names serves the later games too.
    bool is_named = first->firmware && strcmp(first->firmware, "none") != 0;
    Launch *launch = launch_create(
        wish, first, is_named ? g_strdup(first->firmware) : preferences_firmware(&app->preferences),
        choices_options(&app->preferences.choices));
    app_cancel_launch(app);
    app->launch = launch;
}

void app_launch(App *app, GameWish wish) {
    create_launch(app, wish);
    launch_open_on_thread(app->launch);
    menu_return_to(app, &library_screen);
    menu_push(app, &starting_screen);
}

void app_cancel_launch(App *app) {
    launch_close(app->launch);
    app->launch = NULL;
}

bool app_open_first_game(App *app, Error *error) {
    const WindowConfig *config = app->config;
    create_launch(app, (GameWish){&config->game});
    launch_open(app->launch);
    *error = app->launch->error;
    if (app->launch->live || (error->code == ERROR_NO_FIRMWARE && config->asks_for_firmware))
        return true;
    return config->shows_failures && error->code != ERROR_USAGE && error->code != ERROR_INTERRUPTED;
}

static void remember(App *app) {
    const Launch *launch = app->play->launch;
    const LiveFacts *game = app->play->game;
    const char *path = launch->wish.first ? launch->config.subject : launch->wish.path;
    Error error;
    if (launch->wish.firmware)
        app_check_kept(app,
                       preferences_set_firmware(&app->preferences, launch->wish.firmware, &error),
                       &error);
    if (game->is_players && !is_checkpoint(path) &&
        !library_note_played(&app->library, game, path, &error))
        tell_note(app->report->listener, "the library is not kept: %s", error.message);
}

static void show_failure(App *app, const char *title, const Error *error) {
    tell_note(app->report->listener, "%s", error->message);
    menu_return_to(app, &library_screen);
    show_message(app, title, error->message);
}

static bool may_show_failure(const App *app) {
    return !app->play->launch->wish.first || app->config->shows_failures;
}

bool app_lose_game(App *app, Error *error) {
    if (!may_show_failure(app))
        return false;
    play_close(app->play);
    app->play = NULL;
    show_failure(app, "The game has stopped", error);
    return true;
}

static bool start_game(App *app, Error *error) {
    app->play = play_create(app, app->launch);
    app->launch = NULL;
    if (!play_start(app->play, error))
        return app_lose_game(app, error);
    menu_close(app);
    remember(app);
    return true;
}

static void follow_failed_launch(App *app) {
    const Launch *launch = app->launch;
    if (launch->error.code == ERROR_NO_FIRMWARE || launch->wish.firmware) {
        menu_return_to(app, &library_screen);
        menu_push(app, &firmware_screen);
        return;
    }
    show_failure(app, "The game cannot be started", &launch->error);
    app_cancel_launch(app);
}

void app_leave_game(App *app) {
    Error error;
    if (!play_finish(app->play, app->report, &error) && !app->trouble.code)
        app->trouble = error;
    play_close(app->play);
    app->play = NULL;
}

bool app_follow_games(App *app, Error *error) {
    if (app->play && app->play->ended && app->play->launch->wish.first) {
        app->wants_end = true;
        return true;
    }
    if (app->play && (app->play->ended || app->wants_library)) {
        menu_open(app, &main_screen);
        app_leave_game(app);
        menu_open(app, &library_screen);
    }
    app->wants_library = false;
    if (app->dropped) {
        g_autofree char *path = g_steal_pointer(&app->dropped);
        app_launch(app, (GameWish){.path = path});
    }
    if (!app->launch || !launch_is_done(app->launch) || menu_shows(&app->menu, &firmware_screen))
        return true;
    if (app->launch->live)
        return start_game(app, error);
    follow_failed_launch(app);
    return true;
}

bool app_identify(const App *app, const char *path, char key[FINGERPRINT_SIZE], Error *error) {
    const GameConfig *usual = &app->config->game;
    Game game = {0};
    GameConfig config = {path, .cores.by_ending = usual->cores.by_ending,
                         .listener = usual->listener};
    bool is_recording = file_is_of_kind(path, &recording_kind),
         done = is_recording || game_read(&game, &config, error);
    snprintf(key, FINGERPRINT_SIZE, "%s", done && !is_recording ? game_key(&game) : "");
    game_close(&game);
    return done;
}

void app_refuse_drop(App *app, const Error *error) {
    tell_alert(app->play ? &app->play->game->listener : app->report->listener, "%s",
               error->message);
    if (!app->play)
        app_say(app, error->message);
}

// What is no game must not end the one that is being played.
void app_take_drop(App *app, const char *path) {
    char key[FINGERPRINT_SIZE];
    Error error;
    if (menu_shows(&app->menu, &firmware_screen)) {
        try_firmware(app, path);
    } else if (looks_like_a_pack(path)) {
        app_take_pack(app, path);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_folder(app, path);
    } else if (!app_identify(app, path, key, &error)) {
        app_refuse_drop(app, &error);
    } else if (!app->config->is_for_probe && !menu_shows(&app->menu, &finishing_screen)) {
        g_free(app->dropped);
        app->dropped = g_strdup(path);
        app->wants_library = true;
    }
}
