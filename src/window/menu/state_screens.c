// The slots of a game's states.
#include "window/menu/screens.h"

#include <unistd.h>

const char *date_text(Page *page, time_t date) {
    g_autoptr(GDateTime) then = g_date_time_new_from_unix_local(date);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    if (!then)
        return "";
    bool is_today = g_date_time_get_year(then) == g_date_time_get_year(now) &&
                    g_date_time_get_day_of_year(then) == g_date_time_get_day_of_year(now);
    g_autofree char *text =
        g_date_time_format(then, is_today ? "Today, %H:%M" : "%-d %b %Y, %H:%M");
    return page_text(page, "%s", text);
}

static void release_covers(App *app) {
    for (int slot = 0; slot < SLOT_UNDO; slot++) {
        image_release(app->menu.covers[slot].picture);
        app->menu.covers[slot] = (Cover){0};
    }
}

typedef enum { SLOT_EMPTY, SLOT_DAMAGED, SLOT_FULL } SlotContents;

static SlotContents read_slot(App *app, int slot) {
    const char *first = app->play->game->first_slot;
    Cover *cover = &app->menu.covers[slot];
    char path[PATH_MAX];
    image_release(cover->picture);
    *cover = (Cover){0};
    if (!*first || !slot_path(path, first, slot, &(Error){0}) || access(path, F_OK) != 0)
        return SLOT_EMPTY;
    return checkpoint_read_cover(path, cover) ? SLOT_FULL : SLOT_DAMAGED;
}

static const char *title_of_slot(Page *page, int slot) {
    return slot == SLOT_LEFT ? "Where you left" : page_text(page, "Slot %d", slot + 1);
}

static void send_to_slot(App *app, int kind, int slot) {
    app->play->slot = slot < PLAYER_SLOTS ? slot : app->play->slot;
    play_send(app->play, (GameCommand){kind, .number = slot});
}

static void load(void *app, const Item *item, int step) {
    (void)step;
    send_to_slot(app, GAME_LOAD_STATE, item->number);
    menu_close(app);
}

static void save(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    send_to_slot(app, GAME_SAVE_STATE, item->number);
    if (menu_top(&app->menu) != &states_screen)
        menu_pop(app);
}

static void build_slot(App *app, Page *page) {
    int slot = app->menu.slot;
    const Cover *cover = &app->menu.covers[slot];
    bool is_whole = read_slot(app, slot) == SLOT_FULL;
    page_begin(page, "");
    page->title = title_of_slot(page, slot);
    page->subtitle = is_whole ? date_text(page, cover->date) : "This state is damaged.";
    page->picture = (Picture){cover->picture, cover->pixel_shape};
    page->is_dialogue = !cover->picture;
    page_add(page, (Item){ITEM_ROW, "Load", .help = "Goes back to this moment. It can be undone.",
                          .act = load, .number = slot});
    if (slot != SLOT_LEFT)
        page_add(page, (Item){ITEM_ROW, "Save here",
                              .help = "Puts the present moment in its place. It can be undone.",
                              .act = save, .number = slot});
}

static const MenuScreen slot_screen = {build_slot};

static void open_slot(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    app->menu.slot = item->number;
    menu_push(app, &slot_screen);
}

static void undo(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    play_send(app->play, (GameCommand){GAME_UNDO});
    if (app->play->undo.kind != UNDO_SAVE)
        menu_close(app);
}

static void add_slot(App *app, Page *page, int slot) {
    SlotContents contents = read_slot(app, slot);
    const Cover *cover = &app->menu.covers[slot];
    if (!contents && slot == SLOT_LEFT)
        return;
    page_add(page,
             (Item){ITEM_CARD, title_of_slot(page, slot),
                    contents == SLOT_FULL ? date_text(page, cover->date)
                    : contents            ? "Damaged"
                                          : "Empty",
                    .help = contents ? NULL : "Saves this moment here.",
                    .mark = contents ? MARK_NONE : MARK_OFF, .is_first = slot == app->play->slot,
                    .picture = {cover->picture, cover->pixel_shape},
                    .act = contents ? open_slot : save, .number = slot, .data = cover});
}

static void build_states(App *app, Page *page) {
    const Play *play = app->play;
    page_begin(page, "States");
    page->subtitle =
        page_text(page, "The keys for saving and loading use slot %d.", play->slot + 1);
    page->is_wide = true;
    for (int slot = 0; slot < SLOT_UNDO; slot++)
        add_slot(app, page, slot);
    if (play->undo.kind)
        page_add(page, (Item){ITEM_BUTTON,
                              page_text(page, "%s %s", play->undo.is_undone ? "Redo" : "Undo",
                                        undo_subject(play->undo).text),
                              .act = undo, .data = &play->undo});
}

const MenuScreen states_screen = {build_states, .leave = release_covers};
