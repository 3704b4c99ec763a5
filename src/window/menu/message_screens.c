// Pages that only say something.
#include "window/menu/screens.h"

static void build_message(App *app, Page *page) {
    begin_dialogue(page, app->menu.notice_title.text);
    page_add(page, (Item){ITEM_TEXT, page_text(page, "%s", app->menu.notice)});
    page_add(page, (Item){ITEM_BUTTON, "Close", .act = leave_screen});
}

static void forget_message(App *app) {
    g_clear_pointer(&app->menu.notice, g_free);
}

static const MenuScreen message_screen = {build_message, .leave = forget_message};

void show_message(App *app, const char *title, const char *text) {
    if (menu_top(&app->menu) == &message_screen)
        menu_pop(app);
    app->menu.notice_title = phrase_of("%s", title);
    app->menu.notice = g_strconcat(text, g_str_has_suffix(text, ".") ? "" : ".", NULL);
    // A file's name keeps its letters.
    if (strcspn(text, " ") < strcspn(text, "./"))
        app->menu.notice[0] = g_ascii_toupper(*text);
    menu_push(app, &message_screen);
}

static void build_finishing(App *app, Page *page) {
    begin_dialogue(page, "Finishing your video");
    page->subtitle =
        page_text(page, "%d%% is done. Burnish then quits.", clips_percent_done(&app->clips));
    page_add(page, (Item){ITEM_BUTTON, "Wait"});
    page_add(page, (Item){ITEM_BUTTON, "Quit without it", .act = quit_window});
}

static void follow_progress(App *app) {
    int percent = clips_percent_done(&app->clips);
    app->menu.is_built &= percent == app->menu.percent;
    app->menu.percent = percent;
}

const MenuScreen finishing_screen = {build_finishing, .follow = follow_progress};
