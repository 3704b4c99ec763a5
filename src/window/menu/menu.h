// The pages that cover the window: the library, and the menu over a game. They lie in a stack.
#pragma once

#include "base/phrase.h"
#include "collection/scanner.h"
#include "game/cover.h"
#include "game/states.h"
#include "ui/view.h"
#include "window/bindings.h"

typedef struct App App;

enum { MOST_SCREENS = 8 };

// A kind of page. The actions of its items get the App. All but `build` may be NULL.
typedef struct {
    void (*build)(App *app, Page *page);
    void (*enter)(App *app);
    void (*leave)(App *app);
    void (*follow)(App *app); // at every turn, while it is on top
    // Sees an event before the menu does, and returns whether it has used it.
    bool (*take_event)(App *app, const SDL_Event *event);
    bool (*go_back)(App *app); // likewise
    bool takes_text;
} MenuScreen;

typedef struct {
    Scanner *scanner;
    Finds finds;
    GPtrArray *recent;
    Buffer covers; // one for each of those
    const Image *own_picture;
    GString *query;
    bool shows_keys;
} LibraryView;

// A game that has been chosen, and may be started in two ways.
typedef struct {
    char *key, *title, *path, *core;
    char place[PATH_MAX];
    Cover cover;
    bool has_place, is_damaged, is_recent;
} Offer;

#define ANY_ENDING ""

typedef void BrowserChoice(App *app, const char *path);

typedef struct {
    const char *title;
    const char *endings;      // of the files to show, or NULL
    const char *folder_label; // of the button that takes the folder itself, or NULL
    BrowserChoice *choose;
    char *folder;
    GPtrArray *entries;
    char *trouble;
} Browser;

typedef struct {
    Context context;
    Action action; // that is waiting for a key
    double deadline;
    SDL_Keycode modifier;         // that is down, and may begin a chord
    const PadControl *buttons[2]; // in the order in which they were pressed
} KeyChange;

// Zeroed, it is closed.
typedef struct {
    struct {
        const MenuScreen *screen;
        Focus focus;
    } stack[MOST_SCREENS];
    int depth;
    Canvas *canvas;
    Page page;
    double width, height; // of the window, in points
    bool is_built, is_drawn;
    double last_turn;

    Picture picture; // of the game
    bool has_picture;
    uint64_t decoded_art;       // of the packs, when that was last taken
    Phrase message, complaints; // the latter wait for the library
    double message_end;

    Bindings pad;
    Action repeated;
    double next_repeat;
    bool drags;
    bool has_had_click; // the page on top

    bool is_for_game; // whom choices are kept for
    LibraryView library;
    Offer offer;
    Browser browser;
    KeyChange keys;
    int slot;
    Cover covers[SLOT_UNDO];
    Phrase notice_title;
    char *notice;
    int percent; // of a video, as it is shown
} Menu;

static inline bool menu_is_open(const Menu *menu) {
    return menu->depth > 0;
}

static inline const MenuScreen *menu_top(const Menu *menu) {
    return menu->stack[menu->depth - 1].screen;
}

static inline Focus *menu_focus(Menu *menu) {
    return &menu->stack[menu->depth - 1].focus;
}

// Anywhere in the stack.
bool menu_shows(const Menu *menu, const MenuScreen *screen);

// This becomes the only one. A game is paused until the menu closes.
void menu_open(App *app, const MenuScreen *screen);
// The same, but it stays as it is if it lies at the bottom.
void menu_return_to(App *app, const MenuScreen *screen);
void menu_push(App *app, const MenuScreen *screen);
// The last one closes the menu, if there is a game to return to.
void menu_pop(App *app);
void menu_close(App *app);
void menu_free(App *app);

// Has the page built again, and the game's picture taken again.
void menu_note_change(Menu *menu);
void menu_say(Menu *menu, const char *text);
// The library shows it once, on a page of its own.
void menu_complain(Menu *menu, const char *text);
// The page on top, built and laid out.
Page *menu_page(App *app);
// Takes input, draws if anything has changed, and waits a moment.
bool menu_turn(App *app, Error *error);

// input.c
void menu_take_event(App *app, const SDL_Event *event);
// A controller's direction repeats while it is held.
void menu_repeat(App *app);
