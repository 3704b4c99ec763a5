// The art packs of a game.
#include "window/menu/screens.h"

static void set_pack(App *app, const char *path, bool is_on) {
    Error error;
    if (!play_set_pack(app->play, path, is_on, &error))
        app_say(app, error.message);
    menu_note_change(&app->menu);
}

static void switch_pack(void *context, const Item *item, int step) {
    (void)step;
    set_pack(context, item->data, item->mark == MARK_OFF);
}

static void add_pack(App *app, const char *path) {
    set_pack(app, path, true);
}

static void browse_for_pack(void *app, const Item *item, int step) {
    (void)item, (void)step;
    browse(app, (Browser){"Choose a pack", "zip", "Use this folder", add_pack}, NULL);
}

static void build_packs(App *app, Page *page) {
    begin_game_page(app, page, "Packs");
    page->subtitle = "Of several, the last lies on top.";
    EACH(PlayPack, pack, app->play->packs) {
        g_autofree char *name = g_path_get_basename(pack->path);
        page_add(page, (Item){ITEM_ROW, page_text(page, "%s", name),
                              .help = page_text(page, "%s", pack->path),
                              .mark = pack->is_on ? MARK_ON : MARK_OFF, .act = switch_pack,
                              .data = pack->path});
    }
    page_add(page,
             (Item){ITEM_ROW, "Add a pack",
                    .help = "A pack is a ZIP or a folder, with an artist's own art for this game.",
                    .mark = MARK_OPENS, .act = browse_for_pack});
}

// Its art arrives from another thread.
static void follow_art(App *app) {
    PackSet *packs = app->painter.presenter.packs;
    uint64_t decoded = packs ? pack_set_counters(packs).decoded : 0;
    if (decoded != app->menu.decoded_art)
        menu_note_change(&app->menu);
    app->menu.decoded_art = decoded;
}

const MenuScreen packs_screen = {build_packs, .follow = follow_art};
