// What the player's keys do.
#include "app/play/play.h"

#include "app/play/key_list.h"
#include "app/runtime.h"

#include <string.h>

static const double message_time = 2, crossfade_time = 0.8; // seconds

enum { SEEK_VBLS = 250 };

void play_show_title(const Play *play) {
    char title[NAME_MAX + 64];
    snprintf(title, sizeof title, "%s - Burnish (%s, %s%s)", play->name, look_name(play->look),
             motion_mode_name(play->motion), play->paused ? ", paused" : "");
    SDL_SetWindowTitle(play->window.handle, title);
}

void play_say(Play *play, const char *text) {
    hud_say(&play->hud, text, runtime_now(), message_time);
}

void play_say_with_key(Play *play, const char *text, Action action, const char *words) {
    play_say(play, phrase_of("%s\t%s", text, key_hint(&play->controls, action, words).text).text);
}

void play_set_motion(Play *play, MotionMode motion) {
    play->motion = motion;
    timeline_set_mode(play->timeline, motion);
    runner_set_look_ahead(play->runner, motion == MOTION_LOOKAHEAD);
}

static void switch_motion(Play *play) {
    static const char *const descriptions[MOTION_MODE_COUNT] = {
        "Hold\tthe game's own steps", "Linear\tgoes straight on",
        "Extrapolate\tguesses the next frame", "Interpolate\tblends, one game frame late",
        "Lookahead\tknows the next frame"};
    play_set_motion(play, (play->motion + 1) % MOTION_MODE_COUNT);
    play_say(play, descriptions[play->motion]);
}

void play_note_disk(Play *play, int disk) {
    char text[PATH_MAX + 64];
    const GameFile *file = &play->game.file;
    int count = game_file_disk_count(file);
    if (disk <= count)
        snprintf(text, sizeof text, "Disk %d of %d is in drive A\t%s", disk, count,
                 basename(BUFFER_ITEMS(file->disks, GamePart)[disk - 1].name));
    else
        snprintf(text, sizeof text, "Disk %d is in drive A", disk);
    play_say(play, text);
    play->disk = disk;
}

static void swap_disk(Play *play) {
    int count = game_file_disk_count(&play->game.file);
    play_note_disk(play, play->disk % count + 1);
    runner_add_input(play->runner, &(Input){.disk = (uint8_t)play->disk});
}

static void follow_mouse(Play *play) {
    if (SDL_SetRelativeMouseMode(play->controls.has_mouse) != 0) {
        report_note("cannot give the mouse to the game: %s", SDL_GetError());
        play->controls.has_mouse = false;
    }
    if (play->controls.has_mouse)
        play_say_with_key(play, "The game has the mouse", ACTION_MOUSE, "takes it back");
    else
        play_say(play, "The mouse is back");
}

// From 1 to 0.
static float crossfade_left(const Play *play) {
    return (float)fmax((play->crossfade_end - runtime_now()) / crossfade_time, 0);
}

Look play_follow_crossfade(Play *play) {
    float left = crossfade_left(play);
    play->painter.original_share = left > 0 && play->look != LOOK_HD ? 1 - left : left;
    return left > 0 ? LOOK_HD : play->look;
}

static void set_paused(Play *play, bool paused) {
    play->paused = paused;
    runner_set_paused(play->runner, paused);
    sound_pause(play->sound, paused);
}

static bool move_in_time(Play *play, Action action, Error *error) {
    bool back = action == ACTION_SEEK_BACK || action == ACTION_STEP_BACK;
    if (action == ACTION_STEP_BACK || action == ACTION_STEP_ON) {
        set_paused(play, true);
        return play_seek(play, 0, back ? play->step - (play->step > 1) : play->step + 1, error);
    }
    uint32_t earlier = play->vbl > SEEK_VBLS && back ? play->vbl - SEEK_VBLS : 0;
    return play_seek(play, action == ACTION_SEEK_ON ? play->vbl + SEEK_VBLS : earlier, 0, error);
}

bool play_act(Play *play, Action action, Error *error) {
    bool done = true;
    switch (action) {
    case ACTION_QUIT:
        play->ended = true;
        break;
    case ACTION_ART:
    case ACTION_CROSSFADE:
        // Turned round half way, it goes back from where it is.
        play->crossfade_end =
            action == ACTION_ART ? 0 : runtime_now() + crossfade_time * (1 - crossfade_left(play));
        play->look = play->look == LOOK_HD ? LOOK_ORIGINAL : LOOK_HD;
        play_say(play, play->look == LOOK_HD ? "HD art" : "Original art");
        break;
    case ACTION_MOTION:
        switch_motion(play);
        break;
    case ACTION_PAUSE:
        set_paused(play, !play->paused);
        break;
    case ACTION_FULLSCREEN:
        window_toggle_fullscreen(&play->window);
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
        play->painter.shows_overlay = !play->painter.shows_overlay;
        break;
    case ACTION_SAVE:
        play_save_state(play);
        break;
    case ACTION_LOAD:
        done = play_load_state(play, error);
        break;
    case ACTION_SEEK_BACK:
    case ACTION_SEEK_ON:
    case ACTION_STEP_BACK:
    case ACTION_STEP_ON:
    case ACTION_REWIND:
        done = move_in_time(play, action, error);
        break;
    case ACTION_DISK:
        swap_disk(play);
        break;
    case ACTION_MOUSE:
        follow_mouse(play);
        break;
    case ACTION_KEYBOARD:
        if (play->controls.typing)
            play_say_with_key(play, "The game has the keyboard", action, "takes it back");
        else
            play_say(play, "Burnish's keys are back");
        break;
    default:
        return true;
    }
    play_show_title(play);
    return done;
}
