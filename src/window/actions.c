#include "window/app.h"

#include "base/clock.h"
#include "window/key_list.h"
#include "window/menu/screens.h"

static const double crossfade_time = 0.8; // seconds

enum { SEEK_VBLS = 250 };

void play_send(Play *play, GameCommand command) {
    runner_send(play->game->runner, command);
}

void play_say_with_key(Play *play, const char *text, Action action, const char *words) {
    Phrase hint =
        menu_is_open(&play->app->menu) ? (Phrase){0} : key_hint(play->controls, action, words);
    app_say(play->app, phrase_of("%s%s%s", text, hint.text[0] ? "\t" : "", hint.text).text);
}

void play_set_motion(Play *play, MotionMode motion) {
    presenter_set_motion(&play->painter->presenter, motion);
    play_send(play, (GameCommand){GAME_LOOK_AHEAD, .on = motion == MOTION_LOOKAHEAD});
}

static void switch_motion(Play *play) {
    static const char *const descriptions[MOTION_MODE_COUNT] = {
        "Hold\tthe game's own steps", "Linear\tgoes straight on",
        "Extrapolate\tguesses the next frame", "Interpolate\tblends, one game frame late",
        "Lookahead\tknows the next frame"};
    MotionMode motion = (play->painter->presenter.view.motion + 1) % MOTION_MODE_COUNT;
    play_set_motion(play, motion);
    app_say(play->app, descriptions[motion]);
}

static void follow_mouse(Play *play) {
    if (SDL_SetRelativeMouseMode(play->controls->has_mouse) != 0) {
        tell_note(play->listener, "cannot give the mouse to the game: %s", SDL_GetError());
        play->controls->has_mouse = false;
    }
    if (play->controls->has_mouse)
        play_say_with_key(play, "The game has the mouse", ACTION_MOUSE, "takes it back");
    else
        app_say(play->app, "The mouse is back");
}

// From 1 to 0.
static float crossfade_left(const Play *play) {
    return (float)fmax((play->crossfade_end - clock_now()) / crossfade_time, 0);
}

void play_follow_crossfade(Play *play) {
    float left = crossfade_left(play);
    float share = left > 0 && play->look != LOOK_HD ? 1 - left : left;
    play->painter->options.original_share = (uint8_t)lroundf(share * 255);
    play->painter->presenter.view.look = left > 0 ? LOOK_HD : play->look;
}

static void set_paused(Play *play, bool paused) {
    play_send(play, (GameCommand){GAME_PAUSE, .on = play->paused = paused});
    SDL_ShowCursor(paused || !window_is_fullscreen(&play->app->window));
    (paused ? SDL_EnableScreenSaver : SDL_DisableScreenSaver)();
}

// Rewinding works in a pause too, which goes on afterwards.
void play_follow_held_actions(Play *play) {
    bool goes_back = controls_hold(play->controls, ACTION_GO_BACK),
         is_fast = controls_hold(play->controls, ACTION_FAST_FORWARD) && !goes_back;
    if (goes_back != play->goes_back) {
        play_send(play, (GameCommand){GAME_REWIND, .on = play->goes_back = goes_back});
        play_send(play, (GameCommand){GAME_PAUSE, .on = play->paused && !goes_back});
    }
    if (is_fast != play->is_fast)
        play_send(play, (GameCommand){GAME_FAST_FORWARD, .on = play->is_fast = is_fast});
}

static void move_in_time(Play *play, Action action) {
    GameCommand seek = {GAME_SEEK};
    if (action == ACTION_STEP_BACK || action == ACTION_STEP_ON) {
        set_paused(play, true);
        seek.step = action == ACTION_STEP_ON ? play->step + 1 : play->step - (play->step > 1);
    } else if (action == ACTION_SEEK_ON) {
        seek.vbl = play->vbl + SEEK_VBLS;
    } else if (action == ACTION_SEEK_BACK && play->vbl > SEEK_VBLS) {
        seek.vbl = play->vbl - SEEK_VBLS;
    }
    play->seek = SEEK_ASKED;
    play_send(play, seek);
}

void play_act(Play *play, Action action) {
    switch (action) {
    case ACTION_MENU:
    case ACTION_QUIT:
        // Probe goes on once the window has closed.
        if (action == ACTION_QUIT || play->app->config->is_for_probe)
            play->app->wants_end = true;
        else
            menu_open(play->app, &main_screen);
        break;
    case ACTION_ART:
    case ACTION_CROSSFADE:
        // Turned round half way, it goes back from where it is.
        play->crossfade_end =
            action == ACTION_ART ? 0 : clock_now() + crossfade_time * (1 - crossfade_left(play));
        play->look = play->look == LOOK_HD ? LOOK_ORIGINAL : LOOK_HD;
        app_say(play->app, play->look == LOOK_HD ? "HD art" : "Original art");
        break;
    case ACTION_MOTION:
        switch_motion(play);
        break;
    case ACTION_PAUSE:
        set_paused(play, !play->paused);
        break;
    case ACTION_FULLSCREEN:
        app_set_fullscreen(play->app, !window_is_fullscreen(&play->app->window));
        break;
    case ACTION_SCREENSHOT:
        play->wants_screenshot = true;
        break;
    case ACTION_HELP:
        play->hud.shows_help = !play->hud.shows_help;
        break;
    case ACTION_FIGURES:
        play->hud.shows_figures = !play->hud.shows_figures;
        break;
    case ACTION_OVERLAY:
        play->painter->shows_overlay = !play->painter->shows_overlay;
        break;
    case ACTION_SAVE:
        play_send(play, (GameCommand){GAME_SAVE_STATE, .number = play->slot});
        break;
    case ACTION_LOAD:
        play_send(play, (GameCommand){GAME_LOAD_STATE, .number = play->slot});
        break;
    case ACTION_UNDO:
        play_send(play, (GameCommand){GAME_UNDO});
        break;
    case ACTION_CLIP:
        play_send(play, (GameCommand){GAME_COPY_CLIP});
        break;
    case ACTION_GO_BACK:
        app_say(play->app, "Rewinding");
        break;
    case ACTION_FAST_FORWARD:
        app_say(play->app, "Fast-forward");
        break;
    case ACTION_NEXT_FRAME:
        set_paused(play, true);
        play_send(play, (GameCommand){GAME_NEXT_FRAME});
        break;
    case ACTION_SEEK_BACK:
    case ACTION_SEEK_ON:
    case ACTION_STEP_BACK:
    case ACTION_STEP_ON:
    case ACTION_REWIND:
        move_in_time(play, action);
        break;
    case ACTION_DISK:
        play_send(play, (GameCommand){GAME_INSERT_DISK});
        break;
    case ACTION_MOUSE:
        follow_mouse(play);
        break;
    case ACTION_KEYBOARD:
        if (play->controls->typing)
            play_say_with_key(play, "The game has the keyboard", action, "takes it back");
        else
            app_say(play->app, "Burnish's keys are back");
        break;
    default:
        break;
    }
}
