#include "window/app.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "collection/library.h"
#include "window/menu/screens.h"

static const double message_time = 2; // seconds

enum { UPLOAD_BUDGET = 2 << 20 }; // pixels: about two pictures' worth
enum { DRAWING_THREADS = 2 };

const char *app_game_key(const App *app) {
    return app->play && app->play->game->key[0] ? app->play->game->key : NULL;
}

void app_say(App *app, const char *text) {
    if (menu_is_open(&app->menu) || !app->play)
        menu_say(&app->menu, text);
    else
        hud_say(&app->play->hud, HUD_MESSAGE, text, clock_now(), message_time);
}

void app_check_kept(App *app, bool done, const Error *error) {
    if (done)
        return;
    tell_note(app->report->listener, "this will not be remembered: %s", error->message);
    app_say(app, phrase_of("This will not be remembered\t%s", error->message).text);
}

void app_show_title(const App *app) {
    const Play *play = app->play;
    Phrase title = phrase_of("Library - Burnish");
    if (play)
        title = phrase_of("%s - Burnish (%s, %s%s)", play->game->name, look_names[play->look],
                          motion_mode_names[app->painter.presenter.view.motion],
                          menu_is_open(&app->menu) ? ", menu"
                          : play->paused           ? ", paused"
                                                   : "");
    g_autofree char *valid = g_utf8_make_valid(title.text, -1);
    if (strcmp(valid, SDL_GetWindowTitle(app->window.handle)) != 0)
        SDL_SetWindowTitle(app->window.handle, valid);
}

void app_set_fullscreen(App *app, bool is_full) {
    Error error;
    window_set_fullscreen(&app->window, is_full);
    SDL_ShowCursor(!is_full || menu_is_open(&app->menu));
    app_check_kept(
        app, preference_set(&app->preferences, NULL, false, PREFER_FULLSCREEN, is_full, &error),
        &error);
}

// Nobody is to lose a life because a cable has come out.
static void follow_players(App *app, unsigned before) {
    unsigned now = controllers_players(&app->controls.controllers);
    if (before & ~now) {
        if (app->play && !menu_is_open(&app->menu) && !app->config->is_for_probe)
            menu_open(app, &main_screen);
        app_say(
            app,
            phrase_of("The controller of player %d is gone", __builtin_ctz(before & ~now)).text);
    } else if (now & ~before & ~2u) {
        app_say(app, phrase_of("Player %d has joined", __builtin_ctz(now & ~before)).text);
    }
}

static void give_to_game(App *app, const SDL_Event *event) {
    Play *play = app->play;
    Input before = play->held;
    if (play->paused && !app->controls.has_mouse && event->type == SDL_MOUSEBUTTONDOWN &&
        event->button.button == SDL_BUTTON_LEFT) {
        play_pick(play, (Point){event->button.x, event->button.y});
        return;
    }
    play_act(play, controls_handle(&app->controls, event));
    play_follow_held_actions(play);
    play->held = controls_input(&app->controls);
    if (!input_equal(&play->held, &before))
        play_send(play, (GameCommand){GAME_HOLD, play->held});
}

bool app_take_input(App *app) {
    SDL_Event event;
    if (app->wants_library || !SDL_PollEvent(&event))
        return false;
    unsigned players = controllers_players(&app->controls.controllers);
    if (event.type == SDL_KEYDOWN || event.type == SDL_CONTROLLERBUTTONDOWN)
        app->controls.prefers_pad = event.type == SDL_CONTROLLERBUTTONDOWN;
    if (event.type == SDL_QUIT)
        app->wants_end = true;
    else if (event.type == SDL_DROPFILE)
        app_take_drop(app, event.drop.file);
    else if (menu_is_open(&app->menu))
        menu_take_event(app, &event);
    else if (app->play)
        give_to_game(app, &event);
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
        SDL_free(event.drop.file);
    if (event.type == SDL_JOYDEVICEREMOVED || event.type == SDL_CONTROLLERAXISMOTION ||
        (event.type == SDL_CONTROLLERBUTTONDOWN && !menu_is_open(&app->menu)))
        follow_players(app, players);
    return true;
}

static void tell_of_file(App *app, const char *outcome) {
    if (outcome && *outcome) {
        tell_note(app->report->listener, "%s", outcome);
        app_say(app, outcome);
    }
}

static void complain(App *app, const char *message) {
    tell_note(app->report->listener, "%s", message);
    menu_complain(&app->menu, message);
}

static void open_stores(App *app) {
    Error error;
    if (app->config->complaint)
        complain(app, app->config->complaint);
    if (!choices_open(&app->preferences.choices, app->config->keeps_choices, &error))
        complain(app, error.message);
    if (!library_open(&app->library, true, &error))
        complain(app, error.message);
}

static bool open_window(App *app, Error *error) {
    const Listener *listener = app->report->listener;
    Error failure;
    bool has_failed = app->launch && !app->launch->live;
    if (!window_open(&app->window, &app->painter, &app->config->picture, &failure) ||
        (has_failed && !window_is_seen())) {
        *error = has_failed ? app->launch->error : failure;
        return false;
    }
    if (!controllers_start())
        tell_note(listener, "playing without game controllers: %s", SDL_GetError());
    if (!(app->is_heard = sound_open(&app->sound)))
        tell_note(listener, "playing without sound: %s", SDL_GetError());
    app->painter.options = (DrawOptions){.upload_budget = UPLOAD_BUDGET,
                                         .threads = min_int(SDL_GetCPUCount(), DRAWING_THREADS)};
    if (!app->launch)
        menu_open(app, &library_screen);
    return true;
}

static bool take_turn(App *app, Error *error) {
    tell_of_file(app, screenshot_poll(&app->screenshot));
    tell_of_file(app, clips_poll(&app->clips).text);
    if (!app_follow_games(app, error))
        return false;
    app_show_title(app);
    if (!menu_is_open(&app->menu))
        return !app->play || play_turn(app->play, error) || app_lose_game(app, error);
    return (!app->play || play_listen(app->play, error) || app_lose_game(app, error)) &&
           menu_turn(app, error);
}

static bool run(App *app, Error *error) {
    bool done = true;
    while (done && !app->wants_end && may_go_on(app->report->listener, &(Error){0}))
        done = take_turn(app, error);
    if (done && app->play)
        app_leave_game(app);
    return done;
}

// A second wish to quit gives them up.
static bool wait_for_videos(App *app, Error *error) {
    bool done = true;
    if (app->clips.count)
        menu_open(app, &finishing_screen);
    app->wants_end = app->wants_library = false;
    while (done && app->clips.count && !app->wants_end &&
           may_go_on(app->report->listener, &(Error){0})) {
        done = menu_turn(app, error);
        tell_of_file(app, clips_poll(&app->clips).text);
    }
    return done;
}

static void close_all(App *app) {
    play_close(app->play);
    app->play = NULL;
    app_cancel_launch(app);
    clips_close(&app->clips);
    screenshot_close(&app->screenshot);
    tell_of_file(app, screenshot_poll(&app->screenshot));
    menu_free(app);
    painter_close(&app->painter);
    controls_close(&app->controls);
    window_close(&app->window);
    store_close(&app->preferences.choices);
    store_close(&app->library);
    g_free(app->dropped);
}

bool window_run(const WindowConfig *config, Report *report, Error *error) {
    App *app = g_new0(App, 1);
    app->config = config;
    app->report = report;
    app->preferences = config->preferences;
    open_stores(app);
    bool done = (config->opens_library || app_open_first_game(app, error)) &&
                open_window(app, error) && run(app, error) && wait_for_videos(app, error);
    if (done && app->trouble.code) {
        *error = app->trouble;
        done = false;
    }
    close_all(app);
    g_free(app);
    return done;
}
