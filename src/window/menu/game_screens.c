// The menu's first page over a game, and its disks.
#include "window/menu/screens.h"

#include "collection/library.h"

static void keep_clip(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    play_send(app->play, (GameCommand){GAME_COPY_CLIP});
    menu_close(app);
}

static void leave_game(void *app, const Item *item, int step) {
    (void)item, (void)step;
    ((App *)app)->wants_library = true;
}

static void insert_disk(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    play_send(app->play, (GameCommand){GAME_INSERT_DISK, .number = item->number});
    menu_close(app);
}

static void build_disks(App *app, Page *page) {
    begin_game_page(app, page, "Disks");
    json_t *name;
    size_t at;
    json_array_foreach(json_object_get(app->play->machine, "disks"), at, name) {
        int disk = (int)at + 1;
        page_add(page,
                 (Item){ITEM_ROW, page_text(page, "%d    %s", disk, json_string_value(name)),
                        .help = "Puts this disk in drive A.",
                        .mark = disk == app->play->disk ? MARK_ON : MARK_OFF,
                        .is_first = disk == app->play->disk, .act = insert_disk, .number = disk});
    }
}

static const MenuScreen disks_screen = {build_disks};

static void add_game_items(const Play *play, Page *page) {
    int disks = (int)json_array_size(json_object_get(play->machine, "disks"));
    page_add(page,
             link_item("States", NULL, "Save this moment, go back to another, or undo either.",
                       &states_screen));
    page_add(page, (Item){ITEM_ROW, "Reset",
                          .help = "Switches the machine off and on. States can undo it.",
                          .act = reset_game});
    if (disks > 1)
        page_add(page, link_item("Disks", page_text(page, "%d of %d", play->disk, disks),
                                 "Change the disk in drive A.", &disks_screen));
    page_add(page,
             (Item){ITEM_ROW, "Keep the last 30 seconds",
                    .help = "Makes a video with sound, while the game goes on.", .act = keep_clip});
}

static void build_main(App *app, Page *page) {
    const Play *play = app->play;
    bool is_game = play->game->controls;
    int packs = play_list_packs(play).count;
    g_autofree char *title = title_of_game(play->game->name);
    begin_game_page(app, page, title);
    page_add(page, (Item){ITEM_ROW, "Resume", .act = leave_screen});
    if (is_game)
        add_game_items(play, page);
    page_add(page, link_item("Look", look_titles[play->look],
                             "The art, its colours, a CRT or an LCD, and the full screen.",
                             &look_screen));
    page_add(page, link_item("Motion", motion_titles[play->painter->presenter.view.motion],
                             "How things move between the game's own frames.", &motion_screen));
    page_add(page,
             link_item("Packs", packs ? page_text(page, "%d", packs) : "None",
                       "An artist's own art, in the place of the upscaler's.", &packs_screen));
    page_add(page, link_item("Keys and controllers", NULL,
                             "Change what each key and button does, and who is which player.",
                             &keys_screen));
    if (json_object_size(json_object_get(play->machine, "options")))
        page_add(page, link_item("This game's options", NULL, "The machine that this game runs on.",
                                 &options_screen));
    page_add(page, volume_item(app, page));
    const char *kept = play->game->is_players ? "Your place in this game is kept." : NULL;
    page_add(page, (Item){ITEM_ROW, "Another game", .help = kept, .act = leave_game});
    page_add(page, (Item){ITEM_ROW, "Quit", .help = kept, .act = quit_window});
}

const MenuScreen main_screen = {build_main};
