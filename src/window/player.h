// What the files behind play.h share. All of it is the drawing thread's.
#pragma once

#include "motion/snap_log.h"
#include "window/hud.h"
#include "window/notes.h"
#include "window/pacer.h"
#include "window/play.h"
#include "window/screenshot.h"
#include "window/window.h"

typedef struct {
    const PlayConfig *config;
    const LiveFacts *game;
    const Listener *listener;
    Window window;
    Painter painter;
    Controls controls;
    Input held; // as the game was last told
    Hud hud;
    Notes notes;
    PanelText alert; // waits for the window to be revealed
    Screenshot screenshot;
    Pacer pacer;
    SnapLog log;
    Look look; // as chosen; in a crossfade the presenter's is HD
    double crossfade_end;
    uint32_t vbl, step;
    int disk_count;
    enum { SEEK_NONE, SEEK_ASKED, SEEK_BEGUN } seek;
    bool goes_back, is_fast; // as the game was last told
    bool paused, wants_screenshot, ended;
} Play;

// events.c: what the game's thread says. `play` is a Play.
bool play_take_event(void *play, const GameEvent *event, Error *error);
void play_show_alert(Play *play);

// actions.c: what the player's keys do.
void play_act(Play *play, Action action);
void play_follow_held_actions(Play *play);
void play_say(Play *play, const char *text);
// With `words` about the key for `action` beside it, if there is one.
void play_say_with_key(Play *play, const char *text, Action action, const char *words);
void play_show_title(const Play *play);
void play_set_motion(Play *play, MotionMode motion);
// Sets the look to draw in.
void play_follow_crossfade(Play *play);
