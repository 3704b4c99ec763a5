// Keyboard, mouse and controllers in the menu. Its own keys cannot be changed, so that no change
// can lock a player out.
#include "window/app.h"

#include "base/clock.h"
#include "base/numbers.h"

static const double repeat_delay = 0.35, repeat_period = 0.07; // seconds

enum { WHEEL_STEP = 100 }; // points

// The menu borrows the names of a game's buttons.
static const struct {
    const char *buttons;
    Action action;
    int move; // -1 for none
} pad_rows[] = {{"pad:up, pad:leftstick-up", ACTION_UP, MOVE_UP},
                {"pad:down, pad:leftstick-down", ACTION_DOWN, MOVE_DOWN},
                {"pad:left, pad:leftstick-left", ACTION_LEFT, MOVE_LEFT},
                {"pad:right, pad:leftstick-right", ACTION_RIGHT, MOVE_RIGHT},
                {"pad:leftshoulder, pad:lefttrigger", ACTION_L, MOVE_PAGE_UP},
                {"pad:rightshoulder, pad:righttrigger", ACTION_R, MOVE_PAGE_DOWN},
                {"pad:a", ACTION_A, -1},
                {"pad:b", ACTION_B, -1},
                {"pad:start, pad:guide", ACTION_MENU, -1}};

static const SDL_Keycode move_keys[] = {
    [MOVE_UP] = SDLK_UP,       [MOVE_DOWN] = SDLK_DOWN,      [MOVE_LEFT] = SDLK_LEFT,
    [MOVE_RIGHT] = SDLK_RIGHT, [MOVE_PAGE_UP] = SDLK_PAGEUP, [MOVE_PAGE_DOWN] = SDLK_PAGEDOWN,
    [MOVE_FIRST] = SDLK_HOME,  [MOVE_LAST] = SDLK_END};

static void act(App *app, int step) {
    const Item *item = page_item(menu_page(app), menu_focus(&app->menu)->index);
    if (item && item->act)
        item->act(app, item, step);
    app->menu.is_built = false;
}

static void move(App *app, Move way) {
    const Page *page = menu_page(app);
    const Item *item = page_item(page, menu_focus(&app->menu)->index);
    if (item && item->mark == MARK_STEPS && (way == MOVE_LEFT || way == MOVE_RIGHT))
        act(app, way == MOVE_LEFT ? -1 : 1);
    else
        focus_move(menu_focus(&app->menu), page, way);
    app->menu.is_drawn = false;
}

static void go_back(App *app) {
    if (!menu_top(&app->menu)->go_back || !menu_top(&app->menu)->go_back(app))
        menu_pop(app);
    app->menu.is_built = false;
}

// False if it is no move.
static bool move_by_pad(App *app, Action action) {
    for (int i = 0; i < COUNT_OF(pad_rows); i++) {
        if (pad_rows[i].action == action && pad_rows[i].move >= 0) {
            move(app, pad_rows[i].move);
            return true;
        }
    }
    return false;
}

static void take_pad(App *app, Action action) {
    if (move_by_pad(app, action)) {
        app->menu.repeated = action;
        app->menu.next_repeat = clock_now() + repeat_delay;
    } else if (action == ACTION_B) {
        go_back(app);
    } else if (action == ACTION_MENU && app->play) {
        menu_close(app);
    } else if (action) {
        act(app, 0);
    }
}

void menu_repeat(App *app) {
    Menu *menu = &app->menu;
    if (!menu->repeated || !controllers_hold(&app->controls.controllers, menu->repeated) ||
        clock_now() < menu->next_repeat)
        return;
    menu->next_repeat = clock_now() + repeat_period;
    move_by_pad(app, menu->repeated);
}

static void take_key(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    bool has_alt = key.mod & KMOD_ALT, is_typed = menu_top(&app->menu)->takes_text && !has_alt &&
                                                  key.sym >= ' ' && !(key.sym & SDLK_SCANCODE_MASK);
    for (int way = 0; way < COUNT_OF(move_keys); way++) {
        if (key.sym == move_keys[way]) {
            move(app, way);
            return;
        }
    }
    if (event->repeat || is_typed)
        return;
    Action action = controls_bound_to(&app->controls, key);
    if (key.sym == SDLK_ESCAPE)
        go_back(app);
    else if (!has_alt &&
             (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER || key.sym == SDLK_SPACE))
        act(app, 0);
    else if (action == ACTION_FULLSCREEN)
        app_set_fullscreen(app, !window_is_fullscreen(&app->window));
    else if (action == ACTION_MENU && app->play)
        menu_close(app);
    app->wants_end |= action == ACTION_QUIT && key.sym != SDLK_ESCAPE;
}

static Vec2 point_at(const App *app, int x, int y) {
    int width;
    SDL_GetWindowSize(app->window.handle, &width, NULL);
    double scale = app->menu.width / max_int(width, 1);
    return (Vec2){(float)(x * scale), (float)(y * scale)};
}

// Returns the item under the pointer, or NULL.
static const Item *point(App *app, Vec2 at) {
    const Page *page = menu_page(app);
    Focus *focus = menu_focus(&app->menu);
    int index = app->menu.drags ? -1 : focus_find(focus, page, at.x, at.y);
    if (app->menu.drags) {
        focus_scroll_to(focus, page,
                        (at.y - page->list.y) / page->list.height * page->length -
                            page->list.height / 2);
        focus->glide = 0;
    }
    app->menu.is_drawn &= !app->menu.drags && (index < 0 || index == focus->index);
    if (index >= 0)
        focus_set(focus, page, index, false);
    return page_item(page, index);
}

static void take_click(App *app, const SDL_MouseButtonEvent *event) {
    const Page *page = menu_page(app);
    Vec2 at = point_at(app, event->x, event->y);
    bool is_left = event->button == SDL_BUTTON_LEFT;
    if (event->button == SDL_BUTTON_RIGHT || event->button == SDL_BUTTON_X1 ||
        (is_left && rect_holds(page->back, at.x, at.y))) {
        go_back(app);
        return;
    }
    app->menu.drags = is_left && rect_holds(page->scrollbar, at.x, at.y);
    const Item *item = point(app, at);
    // The second click of a pair would fall on the page that the first has opened.
    if (!item || !is_left || (event->clicks > 1 && !app->menu.has_had_click))
        return;
    app->menu.has_had_click = true;
    Rect stepper = layout_stepper(item->box);
    bool steps = item->mark == MARK_STEPS && at.x >= stepper.x;
    act(app, !steps ? 0 : at.x < stepper.x + stepper.width / 2 ? -1 : 1);
}

static void bind_pad(Bindings *bindings) {
    for (int i = 0; i < COUNT_OF(pad_rows); i++) {
        Triggers triggers;
        if (triggers_parse(&triggers, pad_rows[i].buttons, &(Error){0}))
            bindings_bind(bindings, pad_rows[i].action, &triggers, 0, &(Error){0});
    }
}

void menu_take_event(App *app, const SDL_Event *event) {
    Menu *menu = &app->menu;
    if (!menu->pad.count)
        bind_pad(&menu->pad);
    Action action = controllers_handle(&app->controls.controllers, &menu->pad, event);
    if (menu_top(&app->menu)->take_event && menu_top(&app->menu)->take_event(app, event))
        return;
    switch (event->type) {
    case SDL_KEYDOWN:
        take_key(app, &event->key);
        break;
    case SDL_MOUSEMOTION:
        point(app, point_at(app, event->motion.x, event->motion.y));
        break;
    case SDL_MOUSEBUTTONDOWN:
        take_click(app, &event->button);
        break;
    case SDL_MOUSEBUTTONUP:
        menu->drags = false;
        break;
    case SDL_MOUSEWHEEL:
        focus_scroll_to(menu_focus(menu), menu_page(app),
                        menu_focus(menu)->scroll - event->wheel.preciseY * WHEEL_STEP);
        break;
    case SDL_WINDOWEVENT:
    case SDL_JOYDEVICEADDED:
    case SDL_JOYDEVICEREMOVED:
        menu->is_built = false;
        break;
    default:
        take_pad(app, action);
    }
}
