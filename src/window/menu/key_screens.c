// What each key and button does, and who has which controller.
#include "window/menu/screens.h"

#include "base/clock.h"

enum { SECONDS_TO_PRESS = 5 };

static Bindings shown_bindings(const App *app) {
    const ControlSet *controls = control_set_at(app->menu.keys.context);
    return app->play ? app->controls.bindings
                     : preferences_keys(&app->preferences, NULL, app->menu.keys.context,
                                        controls && controls->has_keyboard);
}

static void follow_change(App *app, bool is_kept, const Error *error) {
    app_check_kept(app, is_kept, error);
    if (app->play)
        play_follow_keys(app->play);
}

static void bind(App *app, Trigger trigger) {
    const KeyChange *change = &app->menu.keys;
    Bindings bindings = shown_bindings(app);
    Action action = change->action, loser = bindings_find(&bindings, trigger);
    Triggers triggers = {{trigger}, 1};
    Phrase label = triggers_spell(&triggers, true);
    Error error;
    menu_pop(app);
    controllers_let_go(&app->controls.controllers);
    if (!bindings_take(&bindings, action, &triggers, &error)) {
        app_say(app, error.message);
    } else if (loser == ACTION_MENU &&
               !bindings_triggers(&bindings, loser, trigger.pad ? DEVICE_PAD : DEVICE_KEYBOARD)
                    .count) {
        app_say(app, phrase_of("%s opens the menu. Give the menu another first.", label.text).text);
    } else {
        if (loser && loser != action)
            app_say(app, phrase_of("%s is taken from “%s”.", label.text,
                                   action_purpose(loser, change->context).text)
                             .text);
        follow_change(app,
                      preferences_bind(&app->preferences, app_game_key(app), app->menu.is_for_game,
                                       change->context, action, &triggers, &error),
                      &error);
    }
}

// A modifier is a key of its own if it comes up before any other goes down.
static void take_key(App *app, const SDL_KeyboardEvent *event) {
    KeyChange *change = &app->menu.keys;
    SDL_Keysym key = event->keysym;
    bool takes_chords = !action_is_held(change->action),
         is_modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
    if (event->type == SDL_KEYUP) {
        if (key.sym && key.sym == change->modifier)
            bind(app, (Trigger){NULL, key.sym});
    } else if (is_modifier && takes_chords) {
        change->modifier = key.sym;
    } else if (key.sym && !event->repeat) {
        bind(app, (Trigger){NULL, key.sym, takes_chords ? trigger_modifiers(key.mod) : 0});
    }
}

// Likewise a button, which may be the first of two.
static void take_buttons(App *app) {
    KeyChange *change = &app->menu.keys;
    const PadControl **buttons = change->buttons;
    uint64_t down = 0;
    for (int i = 0; i < MOST_CONTROLLERS; i++) {
        const Controller *controller = &app->controls.controllers.items[i];
        down |= controller->down & ~controller->combined;
    }
    uint64_t others = buttons[0] ? down & ~(UINT64_C(1) << (buttons[0] - pad_controls)) : down;
    if (others)
        buttons[buttons[0] != NULL] = &pad_controls[__builtin_ctzll(others)];
    if (buttons[1])
        bind(app, (Trigger){buttons[1], .held = buttons[0]});
    else if (buttons[0] && (!down || action_is_held(change->action)))
        bind(app, (Trigger){buttons[0]});
}

static bool take_press(App *app, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        take_key(app, &event->key);
    else if (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP)
        take_buttons(app);
    else
        return false;
    return true;
}

// Any key may be the one that is wanted, so only time can call it off.
static void follow_deadline(App *app) {
    if (clock_now() > app->menu.keys.deadline)
        menu_pop(app);
}

static void build_press(App *app, Page *page) {
    const KeyChange *change = &app->menu.keys;
    begin_dialogue(page, action_purpose(change->action, change->context).text);
    page_add(page,
             (Item){ITEM_TEXT, action_is_held(change->action)
                                   ? "Press a key, or a button on a controller."
                                   : "Press a key, or a button on a controller. It may be a "
                                     "chord such as Alt+S, or two buttons with the first held."});
    page_add(page, (Item){ITEM_TEXT, "To leave it as it is, wait five seconds."});
}

static const MenuScreen press_screen = {build_press, .follow = follow_deadline,
                                        .take_event = take_press};

static void ask_for_key(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    app->menu.keys =
        (KeyChange){app->menu.keys.context, item->number, clock_now() + SECONDS_TO_PRESS};
    controllers_let_go(&app->controls.controllers);
    menu_push(app, &press_screen);
}

static void step_context(void *context, const Item *item, int step) {
    (void)item;
    KeyChange *change = &((App *)context)->menu.keys;
    change->context = step_round(change->context, step, CONTEXT_ALL);
}

static void step_player(void *context, const Item *item, int step) {
    Controller *controller = &((App *)context)->controls.controllers.items[item->number];
    controller->player = controller->player
                             ? step_round(controller->player - 1, step, MOST_PADS) + 1
                             : 1 + (step >= 0);
}

static void forget_keys(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    Error error;
    app_say(app, "The keys are as the settings have them.");
    follow_change(app,
                  preferences_forget_keys(&app->preferences, app_game_key(app),
                                          app->menu.is_for_game, app->menu.keys.context, &error),
                  &error);
}

static void add_controllers(const App *app, Page *page) {
    for (int i = 0; i < MOST_CONTROLLERS; i++) {
        const Controller *controller = &app->controls.controllers.items[i];
        const char *name = controller->handle ? SDL_GameControllerName(controller->handle) : NULL;
        if (controller->handle)
            page_add(page,
                     (Item){ITEM_ROW, page_text(page, "%s", name ? name : "Controller"),
                            controller->player ? page_text(page, "Player %d", controller->player)
                                               : "Not used yet",
                            .help = "The keyboard is player 1's.", .mark = MARK_STEPS,
                            .act = step_player, .number = i});
    }
}

static const char *labels(Page *page, const Bindings *bindings, Action action, Device device) {
    Triggers triggers = bindings_triggers(bindings, action, device);
    return triggers.count ? page_text(page, "%s", triggers_spell(&triggers, true).text) : "–";
}

// Games on a computer ask for these, and a player on a sofa has no keyboard.
static bool is_often_wanted(Action key) {
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE, SDL_SCANCODE_ESCAPE,
        SDL_SCANCODE_1,      SDL_SCANCODE_2,     SDL_SCANCODE_0,
        SDL_SCANCODE_F1,     SDL_SCANCODE_Y,     SDL_SCANCODE_N};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (key == ACTION_KEY + keys[i])
            return true;
    return false;
}

static void add_actions(const App *app, Page *page, const Bindings *bindings, const char *heading,
                        Action first, Action end) {
    bool reads_keyboard = !app->play || app->play->game->reads_keyboard;
    page_add(page, (Item){ITEM_HEADING, heading, "Keyboard", "Controller"});
    for (Action action = first; action < end; action++) {
        bool is_bound = bindings_triggers(bindings, action, DEVICE_BOTH).count;
        if (!action_is_in(action, bindings->context) ||
            (action_is_key(action) && !is_bound && !(reads_keyboard && is_often_wanted(action))))
            continue;
        page_add(page, (Item){ITEM_ROW,
                              page_text(page, "%s", action_purpose(action, bindings->context).text),
                              labels(page, bindings, action, DEVICE_KEYBOARD),
                              labels(page, bindings, action, DEVICE_PAD), .act = ask_for_key,
                              .number = action});
    }
}

static void build_keys(App *app, Page *page) {
    Context context = app->menu.keys.context;
    const ControlSet *controls = control_set_at(context);
    Bindings bindings = shown_bindings(app);
    page_begin(page, "Keys and controllers");
    page->is_wide = true;
    if (!app->play)
        page_add(page, (Item){ITEM_ROW, "Machine",
                              controls ? page_text(page, "%c%s", g_ascii_toupper(*controls->title),
                                                   controls->title + 1)
                                       : "Recordings",
                              .mark = MARK_STEPS, .act = step_context});
    add_scope_item(app, page);
    add_controllers(app, page);
    if (action_is_in(ACTION_MOUSE, context))
        page_add(page, mouse_speed_item(app, page));
    if (controls)
        add_actions(app, page, &bindings, "The game", ACTION_UP, ACTION_SEEK_BACK);
    add_actions(app, page, &bindings, "Burnish", ACTION_SEEK_BACK, ACTION_COUNT);
    page_add(page, (Item){ITEM_BUTTON, "Go back to the usual keys", .act = forget_keys});
}

static void enter_keys(App *app) {
    app->menu.keys.context = app->play ? app->controls.bindings.context : 0;
}

const MenuScreen keys_screen = {build_keys, enter_keys};
