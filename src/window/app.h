// What the files behind run.h share. All of it is the drawing thread's.
#pragma once

#include "window/clip.h"
#include "window/menu/menu.h"
#include "window/play.h"
#include "window/run.h"
#include "window/screenshot.h"
#include "window/sound.h"
#include "window/window.h"

struct App {
    const WindowConfig *config;
    Report *report;
    Window window;
    Painter painter;
    Controls controls;
    Sound sound;
    bool is_heard;
    Preferences preferences;
    Store library;
    Menu menu;
    Screenshot screenshot;
    Clips clips;
    Launch *launch; // of a game that is being opened, or has failed to open
    Play *play;     // NULL without a game
    bool wants_library, wants_end;
    char *dropped; // a game that is to take the place of this one
    Error trouble; // the first that the window went on from, for the exit status
};

// app.c

// The key of the game that is being played, or NULL.
const char *app_game_key(const App *app);
// A passing message, in the menu or over the game. What follows a tab is a remark.
void app_say(App *app, const char *text);
// Does nothing if `done`; otherwise says that a choice will not be remembered.
void app_check_kept(App *app, bool done, const Error *error);
void app_show_title(const App *app);
void app_set_fullscreen(App *app, bool is_full);
// Gives the next event to the menu or the game. False if there is none.
bool app_take_input(App *app);

// games.c: from one game to the next.

// There is no game. The menu says that this one is on its way.
void app_launch(App *app, GameWish wish);
void app_cancel_launch(App *app);
// Before the window opens. False if that is not to open at all.
bool app_open_first_game(App *app, Error *error);
// Starts a game that has opened, and ends one that is over or is being left.
bool app_follow_games(App *app, Error *error);
// Ends a game that cannot go on. False if that ends the window too.
bool app_lose_game(App *app, Error *error);
void app_leave_game(App *app);
// Only looks at the file. False if it is no game; otherwise `key` is empty for a recording.
bool app_identify(const App *app, const char *path, char key[FINGERPRINT_SIZE], Error *error);
void app_take_drop(App *app, const char *path);
void app_refuse_drop(App *app, const Error *error);

// play_packs.c: keeps a pack that was dropped, and puts it on if its game is being played.
void app_take_pack(App *app, const char *path);
