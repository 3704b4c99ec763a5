// What the files of the play command share.
#pragma once

#include "app/game/game.h"
#include "app/play/alerts.h"
#include "app/play/controls.h"
#include "app/play/hud.h"
#include "app/play/reload.h"
#include "app/play/screenshot.h"
#include "app/report.h"
#include "app/settings/settings.h"
#include "app/sound.h"
#include "app/window.h"
#include "live/pacer.h"
#include "live/runner.h"

typedef struct {
    Options *options; // the command line's, and then the settings'
    Settings settings;
    Game game; // has no session when a recording is played
    Source *source;
    char name[NAME_MAX + 1];
    Recorder *recorder;
    SDL_AudioDeviceID sound;
    Painter painter;
    Runner *runner;
    const Frame *newest; // the game thread's
    _Atomic enum { SAVE_NONE, SAVE_ASKED, SAVE_DONE } save_stage;
    // The game thread's while a save is asked for.
    bool state_was_saved;
    char state[PATH_MAX]; // empty until it is first needed

    Reloader reloader;
    Listener listener;
    Alerts alerts;
    _Atomic bool is_stopping; // the game's thread is being waited for
    Error trouble;            // the first that play went on from; the game thread's while it runs

    // The rest is the drawing thread's alone.
    Window window;
    Controls controls;
    Hud hud;
    Screenshot screenshot;
    Pacer pacer;
    Timeline *timeline;
    Meter *meter;
    MotionLog log;
    MotionMode motion;
    Look look;
    double crossfade_end;
    uint32_t vbl, step;
    int disk; // in drive A
    bool paused, wants_screenshot, tells_place, ended;
} Play;

// source.c
bool play_open_source(Play *play, Error *error);
// For the end, and for a game that gives way to a state. A failure becomes the play's trouble.
uint64_t play_finish_game(Play *play);
// From wherever the source is, with a new timeline.
bool play_start(Play *play, Error *error);
void play_stop(Play *play);
// In a recording, to a game frame, or with `step` 0 to a VBL.
bool play_seek(Play *play, uint32_t vbl, uint32_t step, Error *error);
// Has the profile reloaded if it has been saved, and shows what came of that.
void play_follow_profile(Play *play);
void play_save_state(Play *play);
bool play_load_state(Play *play, Error *error);

// actions.c
bool play_act(Play *play, Action action, Error *error);
void play_say(Play *play, const char *text);
// With `words` about the key for `action` beside it, if there is one.
void play_say_with_key(Play *play, const char *text, Action action, const char *words);
void play_note_disk(Play *play, int disk);
void play_show_title(const Play *play);
void play_set_motion(Play *play, MotionMode motion);
// Returns the look to draw in.
Look play_follow_crossfade(Play *play);
