// One game or recording in the window. All of it is the drawing thread's.
#pragma once

#include "motion/snap_log.h"
#include "window/hud.h"
#include "window/launch.h"
#include "window/notes.h"
#include "window/pacer.h"

typedef struct App App;
typedef struct Picker Picker;

typedef struct {
    char *path;
    bool is_on;
    bool is_chosen; // in the window, or found in the user's folder
} PlayPack;

typedef struct {
    App *app;
    Launch *launch;
    const LiveFacts *game;
    const Listener *listener;
    Painter *painter;
    Controls *controls;
    Input held; // as the game was last told
    Hud hud;
    Notes notes;
    PanelText alert; // waits for the first picture
    Pacer pacer;
    SnapLog log;
    Look look; // as chosen; in a crossfade the presenter's is HD
    int mouse_speed;
    double crossfade_end, time;
    uint32_t vbl, step;
    json_t *machine; // what EVENT_MACHINE last said
    int disk, slot;  // the slot is that of the keys for saving and loading
    Undo undo;
    Buffer packs;     // PlayPacks, the last on top
    Picker *picker;   // of a click whose file is being looked for
    double offer_end; // until then, another click starts a pack
    enum { SEEK_NONE, SEEK_ASKED, SEEK_BEGUN } seek;
    bool goes_back, is_fast; // as the game was last told
    bool paused, wants_screenshot, is_furnished, ended;
    bool is_resting; // in a pause in which nothing changes
} Play;

// play.c. It takes the launch over. Close it even if it fails to start.
Play *play_create(App *app, Launch *launch);
bool play_start(Play *play, Error *error);
// Waits for the next picture, passing input on meanwhile, and shows it.
bool play_turn(Play *play, Error *error);
// Takes what the game's thread has to say. Under a menu, this stands for play_turn.
bool play_listen(Play *play, Error *error);
// As a menu opens, or closes.
void play_set_covered(Play *play, bool is_covered);
// Puts the preferences in force: one of them, all of the style, or the keys.
void play_follow_preference(Play *play, int preference);
void play_follow_style(Play *play);
void play_follow_keys(Play *play);
// What is on show, without any text. NULL if there is nothing yet; otherwise release it.
const Image *play_picture(Play *play, float *pixel_shape);
// Fails with the first trouble that play went on from. Replaces the report's JSON.
bool play_finish(Play *play, Report *report, Error *error);
// Accepts NULL.
void play_close(Play *play);

// play_packs.c
bool play_open_packs(Play *play, Error *error);
// Adds the pack if it is not in the list. If this fails, all stays as it was.
bool play_set_pack(Play *play, const char *path, bool is_on, Error *error);
// Those that are on.
PathList play_list_packs(const Play *play);
void play_free_packs(Play *play);

// picker.c: a click on the paused picture, at a point of the window.
void play_pick(Play *play, Point click);
void play_follow_picker(Play *play);
void play_close_picker(Play *play);

// events.c: what the game's thread says. `play` is a Play.
bool play_take_event(void *play, const GameEvent *event, Error *error);
void play_show_alert(Play *play);
// As in "the save in slot 2". Empty if there is nothing to undo.
Phrase undo_subject(Undo undo);

// actions.c: what the player's keys do.
void play_act(Play *play, Action action);
void play_send(Play *play, GameCommand command);
void play_follow_held_actions(Play *play);
// With `words` about the key for `action` beside it, if there is one.
void play_say_with_key(Play *play, const char *text, Action action, const char *words);
void play_set_motion(Play *play, MotionMode motion);
// Sets the look to draw in.
void play_follow_crossfade(Play *play);
