#include "window/controls.h"

#include "base/numbers.h"

// What an American keyboard has in the key's place, if this layout has that nowhere, as a Greek one
// has no X. Otherwise its own.
static SDL_Keycode usual_symbol(SDL_Keysym key) {
    static const char american[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\033\b\t -=[]\\#;'`,./";
    unsigned place = key.scancode - SDL_SCANCODE_A;
    return place < strlen(american) && !SDL_GetScancodeFromKey(american[place]) ? american[place]
                                                                                : key.sym;
}

// A key with Ctrl is still that key if the two have no binding, since Ctrl may be fire.
static Action find_action(const Bindings *bindings, SDL_Keycode key, int state) {
    Action action = bindings_find(bindings, (Trigger){NULL, key, trigger_modifiers(state)});
    if (!action && state & KMOD_ALT)
        action = bindings_find(bindings, (Trigger){NULL, key, KMOD_ALT});
    bool switches_windows = key == SDLK_TAB && state & KMOD_ALT;
    return action || switches_windows ? action : bindings_find(bindings, (Trigger){NULL, key});
}

Action controls_bound_to(const Controls *controls, SDL_Keysym key) {
    Action action = find_action(&controls->bindings, key.sym, key.mod);
    return action ? action : find_action(&controls->bindings, usual_symbol(key), key.mod);
}

static Action action_of_key(const Controls *controls, SDL_Keysym key) {
    Action action = controls_bound_to(controls, key);
    if ((controls->typing && action != ACTION_KEYBOARD) ||
        (action == ACTION_DISK && !controls->has_disks))
        return ACTION_NONE;
    return action;
}

static Action toggle_mouse(Controls *controls) {
    if (!action_is_in(ACTION_MOUSE, controls->bindings.context))
        return ACTION_NONE;
    controls->has_mouse = !controls->has_mouse;
    controls->mouse_buttons = 0;
    return ACTION_MOUSE;
}

// The click that gives the mouse to the game is not the game's.
static Action handle_click(Controls *controls, const SDL_MouseButtonEvent *event) {
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    if (down && event->button == (controls->has_mouse ? SDL_BUTTON_MIDDLE : SDL_BUTTON_LEFT))
        return toggle_mouse(controls);
    if (down && event->button == SDL_BUTTON_RIGHT && !controls->has_mouse)
        return ACTION_MENU;
    uint32_t button = event->button == SDL_BUTTON_LEFT    ? BUTTON_MOUSE_LEFT
                      : event->button == SDL_BUTTON_RIGHT ? BUTTON_MOUSE_RIGHT
                                                          : 0;
    controls->mouse_buttons &= ~button;
    controls->mouse_buttons |= down && controls->has_mouse ? button : 0;
    return ACTION_NONE;
}

static Action carry_out(Controls *controls, Action action) {
    // Someone who has lost the pointer tries these first.
    if (action == ACTION_MOUSE ||
        ((action == ACTION_MENU || action == ACTION_QUIT) && controls->has_mouse))
        return toggle_mouse(controls);
    if (action == ACTION_KEYBOARD)
        controls->typing = !controls->typing;
    return action_is_held(action) || (action == ACTION_DISK && !controls->has_disks) ? ACTION_NONE
                                                                                     : action;
}

static Action handle_key(Controls *controls, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    Action action = event->type == SDL_KEYDOWN ? action_of_key(controls, key) : ACTION_NONE;
    if (event->repeat)
        return (action >= ACTION_SEEK_BACK && action <= ACTION_REWIND) ||
                       action == ACTION_NEXT_FRAME
                   ? action
                   : ACTION_NONE;
    bool is_games = event->type == SDL_KEYDOWN && (!action || action_is_held(action));
    controls->keys[key.scancode] = is_games ? (SDL_Keysym){key.scancode, key.sym} : (SDL_Keysym){0};
    controls->own_keys[key.scancode] = is_games ? ACTION_NONE : action;
    return carry_out(controls, action);
}

void controls_let_go(Controls *controls) {
    memset(controls->keys, 0, sizeof controls->keys);
    memset(controls->own_keys, 0, sizeof controls->own_keys);
    controls->mouse_buttons = 0;
    controllers_let_go(&controls->controllers);
}

void controls_close(Controls *controls) {
    controllers_close(&controls->controllers);
}

Action controls_handle(Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return handle_key(controls, &event->key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return handle_click(controls, &event->button);
    case SDL_MOUSEMOTION:
        controls->mouse_x += controls->has_mouse ? (float)event->motion.xrel : 0;
        controls->mouse_y += controls->has_mouse ? (float)event->motion.yrel : 0;
        return ACTION_NONE;
    default:
        return carry_out(controls,
                         controllers_handle(&controls->controllers, &controls->bindings, event));
    }
}

bool controls_hold(const Controls *controls, Action action) {
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        if (controls->own_keys[key] == action)
            return true;
    return controllers_hold(&controls->controllers, action);
}

static int16_t take_whole_pixels(float *motion, float zoom) {
    int16_t pixels = (int16_t)clamp(*motion / zoom, -MOST_MOUSE_MOTION, MOST_MOUSE_MOTION);
    *motion -= (float)pixels * zoom;
    return pixels;
}

Input controls_take_motion(Controls *controls, float zoom) {
    return (Input){.mouse_x = take_whole_pixels(&controls->mouse_x, zoom),
                   .mouse_y = take_whole_pixels(&controls->mouse_y, zoom)};
}

// Alone, the left Alt may be the start of a chord, so the game gets it only with another key.
static bool withholds_left_alt(const Controls *controls) {
    for (int key = 1; key < SDL_SCANCODE_LCTRL; key++)
        if (controls->keys[key].scancode && !action_of_key(controls, controls->keys[key]))
            return false;
    return !controls->typing;
}

Input controls_input(const Controls *controls) {
    Input input = {.buttons = controls->mouse_buttons};
    for (int key = 1; key < SDL_NUM_SCANCODES; key++) {
        if (!controls->keys[key].scancode)
            continue;
        Action action = action_of_key(controls, controls->keys[key]);
        if (action_is_held(action))
            action_hold(action, 0, &input);
        else if (key < KEY_COUNT && action_is_in(ACTION_KEY, controls->bindings.context) &&
                 !(key == SDL_SCANCODE_LALT && withholds_left_alt(controls)))
            input_set_key(&input, key, true);
    }
    controllers_add_input(&controls->controllers, controls->pads, &input);
    return input;
}
