// Every kind of page, and the items that several of them have.
#pragma once

#include "window/app.h"

// game_screens.c
extern const MenuScreen main_screen;
// state_screens.c
extern const MenuScreen states_screen;
// As in "Today, 14:05".
const char *date_text(Page *page, time_t date);
// preference_screens.c
extern const MenuScreen look_screen, motion_screen, settings_screen;
extern const char *const look_titles[LOOK_COUNT], *const motion_titles[MOTION_MODE_COUNT];
Item volume_item(const App *app, Page *page);
Item mouse_speed_item(const App *app, Page *page);
// Adds nothing where there is no game to keep a choice for.
void add_scope_item(const App *app, Page *page);
// key_screens.c, option_screen.c and pack_screen.c
extern const MenuScreen keys_screen, options_screen, packs_screen;
ItemAction reset_game;
// library_screen.c
extern const MenuScreen library_screen;
void add_folder(App *app, const char *folder);
ItemAction browse_for_folder;
// After a change to the folders or to the recent games.
void library_read_again(App *app);
// start_screens.c
extern const MenuScreen starting_screen, firmware_screen;
// `path` is NULL for our own game, and `core` may be.
void offer_game(App *app, const char *key, const char *title, const char *path, const char *core,
                bool is_recent);
void offer_file(App *app, const char *path);
void try_firmware(App *app, const char *path);
// message_screens.c
extern const MenuScreen finishing_screen;
void show_message(App *app, const char *title, const char *text);
// browser_screen.c. The strings of `browser` must last. `start` is a folder, or NULL for the last.
void browse(App *app, Browser browser, const char *start);

static inline void open_screen(void *app, const Item *item, int step) {
    (void)step;
    menu_push(app, item->data);
}

static inline void leave_screen(void *app, const Item *item, int step) {
    (void)item, (void)step;
    menu_pop(app);
}

static inline void quit_window(void *app, const Item *item, int step) {
    (void)item, (void)step;
    ((App *)app)->wants_end = true;
}

static inline Item link_item(const char *label, const char *value, const char *help,
                             const MenuScreen *screen) {
    return (Item){ITEM_ROW,           label,         value, .help = help, .mark = MARK_OPENS,
                  .act = open_screen, .data = screen};
}

static inline void add_heading(Page *page, const char *text) {
    page_add(page, (Item){ITEM_HEADING, text});
}

static inline void begin_dialogue(Page *page, const char *title) {
    page_begin(page, title);
    page->is_dialogue = true;
}

// With the game's picture, if there is one.
static inline void begin_game_page(const App *app, Page *page, const char *title) {
    page_begin(page, title);
    page->picture = app->menu.picture;
}

// Choosing the item itself goes on as right does.
static inline int step_round(int value, int step, int count) {
    return (value + (step ? step : 1) + count) % count;
}
