#include "window/app.h"

#include "base/clock.h"

// Seconds.
static const double idle_period = 0.016, message_time = 3, letter_time = 0.04, glide_time = 0.05;

bool menu_shows(const Menu *menu, const MenuScreen *screen) {
    for (int i = 0; i < menu->depth; i++)
        if (menu->stack[i].screen == screen)
            return true;
    return false;
}

static void follow_top(Menu *menu) {
    menu->is_built = menu->drags = menu->has_had_click = false;
    menu->repeated = ACTION_NONE;
    (menu_is_open(menu) && menu_top(menu)->takes_text ? SDL_StartTextInput : SDL_StopTextInput)();
}

static void remove_top(App *app) {
    const MenuScreen *screen = menu_top(&app->menu);
    app->menu.depth--;
    if (screen->leave)
        screen->leave(app);
    follow_top(&app->menu);
}

void menu_push(App *app, const MenuScreen *screen) {
    Menu *menu = &app->menu;
    if (menu->depth == MOST_SCREENS)
        remove_top(app);
    menu->stack[menu->depth].screen = screen;
    menu->stack[menu->depth++].focus = (Focus){0};
    if (screen->enter)
        screen->enter(app);
    follow_top(menu);
}

static void set_covering(App *app, bool is_covering) {
    controls_let_go(&app->controls);
    if (app->play)
        play_set_covered(app->play, is_covering);
    (is_covering ? SDL_EnableScreenSaver : SDL_DisableScreenSaver)();
    SDL_ShowCursor(true);
    app->menu.has_picture = false;
    app->menu.message_end = is_covering ? app->menu.message_end : 0;
}

static void reveal(App *app) {
    if (app->window.is_revealed)
        return;
    window_reveal_for_menu(&app->window);
    window_set_fullscreen(&app->window, preference_get(&app->preferences, NULL, PREFER_FULLSCREEN));
}

void menu_open(App *app, const MenuScreen *screen) {
    reveal(app);
    if (!menu_is_open(&app->menu))
        set_covering(app, true);
    while (menu_is_open(&app->menu))
        remove_top(app);
    // Without a game, only the keys that are the same everywhere are of use.
    if (!app->play)
        app->controls.bindings =
            preferences_keys(&app->preferences, NULL, CONTEXT_RECORDING, false);
    app->menu.is_for_game &= app->play != NULL;
    menu_push(app, screen);
}

void menu_return_to(App *app, const MenuScreen *screen) {
    if (!menu_is_open(&app->menu) || app->menu.stack[0].screen != screen)
        menu_open(app, screen);
    while (app->menu.depth > 1)
        remove_top(app);
}

void menu_close(App *app) {
    if (!menu_is_open(&app->menu))
        return;
    while (menu_is_open(&app->menu))
        remove_top(app);
    set_covering(app, false);
}

void menu_pop(App *app) {
    if (app->menu.depth > 1)
        remove_top(app);
    else if (app->play)
        menu_close(app);
}

void menu_free(App *app) {
    Menu *menu = &app->menu;
    while (menu_is_open(menu))
        remove_top(app);
    image_release(menu->picture.image);
    page_free(&menu->page);
    canvas_destroy(menu->canvas);
    g_free(menu->browser.folder);
}

void menu_note_change(Menu *menu) {
    menu->is_built = menu->has_picture = false;
}

void menu_say(Menu *menu, const char *text) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\t", ": ", 0);
    line->str[0] = g_ascii_toupper(line->str[0]);
    menu->message = phrase_of("%s", line->str);
    menu->message_end = clock_now() + message_time + letter_time * (double)line->len;
    menu->is_drawn = false;
}

void menu_complain(Menu *menu, const char *text) {
    phrase_add(&menu->complaints, " ", "%s.", text);
}

static void take_picture(App *app) {
    Menu *menu = &app->menu;
    image_release(menu->picture.image);
    menu->picture = (Picture){.is_smooth = app->play && (app->play->look == LOOK_HD ||
                                                         app->painter.presenter.view.style.screen)};
    menu->picture.image = app->play ? play_picture(app->play, &menu->picture.pixel_shape) : NULL;
    menu->has_picture = true;
}

Page *menu_page(App *app) {
    Menu *menu = &app->menu;
    if (menu->is_built)
        return &menu->page;
    if (!menu->has_picture)
        take_picture(app);
    menu->canvas = menu->canvas ? menu->canvas : canvas_create();
    menu_top(menu)->build(app, &menu->page);
    layout_page(&menu->page, menu->canvas, fmax(menu->width, 320), fmax(menu->height, 200));
    focus_settle(menu_focus(menu), &menu->page);
    menu->is_built = true;
    menu->is_drawn = false;
    return &menu->page;
}

static Chrome chrome_of(App *app) {
    Menu *menu = &app->menu;
    const Item *item = page_item(&menu->page, menu_focus(menu)->index);
    bool has_pad = app->controls.prefers_pad;
    Chrome chrome = {menu->depth > 1 || app->play};
    if (item && item->act)
        chrome.hints[0] = item->mark == MARK_STEPS ? (Hint){"← →", "Change"}
                                                   : (Hint){has_pad ? "A" : "Return", "Choose"};
    if (chrome.can_go_back && item)
        chrome.hints[1] = (Hint){has_pad ? "B" : "Esc", menu->depth > 1 ? "Back" : "Resume"};
    return chrome;
}

static void draw(void *context, const Bitmap *target, double density) {
    App *app = context;
    Menu *menu = &app->menu;
    double scale = layout_scale(target->width, target->height, density),
           width = target->width / scale, height = target->height / scale;
    if (width != menu->width || height != menu->height) {
        menu->width = width;
        menu->height = height;
        menu->is_built = false;
        Page *page = menu_page(app);
        menu_focus(menu)->scroll = 0;
        focus_set(menu_focus(menu), page, menu_focus(menu)->index, true);
        menu_focus(menu)->glide = 0;
    }
    g_autofree char *message = g_utf8_make_valid(menu->message.text, -1);
    Chrome chrome = chrome_of(app);
    chrome.message = menu->message_end ? message : NULL;
    view_draw(menu->canvas, &menu->page, menu_focus(menu), &chrome, target);
    menu->is_drawn = true;
}

static void follow_time(Menu *menu, double now) {
    Focus *focus = menu_focus(menu);
    if (focus->glide) {
        focus->glide *= exp(-fmax(now - menu->last_turn, 0) / glide_time);
        focus->glide = fabs(focus->glide) < 1 ? 0 : focus->glide;
        menu->is_drawn = false;
    }
    if (menu->message_end && now > menu->message_end) {
        menu->message_end = 0;
        menu->is_drawn = false;
    }
    menu->last_turn = now;
}

bool menu_turn(App *app, Error *error) {
    Menu *menu = &app->menu;
    double begun = clock_now();
    while (menu_is_open(menu) && !app->wants_end && app_take_input(app))
        continue;
    if (menu_is_open(menu))
        menu_repeat(app);
    if (menu_is_open(menu) && menu_top(menu)->follow)
        menu_top(menu)->follow(app);
    if (!menu_is_open(menu) || app->wants_library || app->wants_end)
        return true;
    menu_page(app);
    follow_time(menu, begun);
    if (!menu->is_drawn && !window_show_drawing(&app->window, draw, app, error))
        return false;
    clock_sleep_until(
        begun + (menu_focus(menu)->glide ? 1.0 / window_refresh_rate(&app->window) : idle_period));
    return true;
}
