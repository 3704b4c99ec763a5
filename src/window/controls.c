#include "window/controls.h"

#include "base/numbers.h"

// Far enough out that a push along one axis does not leak into the other.
enum { STICK_THRESHOLD = 14000 };

// A key with Ctrl is still that key if the two have no binding, since Ctrl may be fire.
static Action action_of_key(const Controls *controls, SDL_Keysym key) {
    const Bindings *bindings = &controls->bindings;
    Action action = bindings_find(bindings, (Trigger){NULL, key.sym, trigger_modifiers(key.mod)});
    bool switches_windows = key.sym == SDLK_TAB && key.mod & KMOD_ALT;
    if (!action && !switches_windows)
        action = bindings_find(bindings, (Trigger){NULL, key.sym});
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
    uint32_t button = event->button == SDL_BUTTON_LEFT    ? BUTTON_MOUSE_LEFT
                      : event->button == SDL_BUTTON_RIGHT ? BUTTON_MOUSE_RIGHT
                                                          : 0;
    controls->mouse_buttons &= ~button;
    controls->mouse_buttons |= down && controls->has_mouse ? button : 0;
    return ACTION_NONE;
}

static Action carry_out(Controls *controls, Action action) {
    // Someone who has lost the pointer tries to quit first.
    if (action == ACTION_MOUSE || (action == ACTION_QUIT && controls->has_mouse))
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
        return action >= ACTION_SEEK_BACK && action <= ACTION_REWIND ? action : ACTION_NONE;
    bool is_games = event->type == SDL_KEYDOWN && (!action || action_is_held(action));
    controls->keys[key.scancode] = is_games ? (SDL_Keysym){key.scancode, key.sym} : (SDL_Keysym){0};
    return carry_out(controls, action);
}

static Action handle_pad_button(Controls *controls, int button) {
    for (const PadControl *pad = pad_controls; pad->name; pad++)
        if (!pad->direction && pad->number == button)
            return carry_out(controls, bindings_find(&controls->bindings, (Trigger){pad}));
    return ACTION_NONE;
}

// An axis acts again only once it has gone half the way back, so that a shaky finger acts once.
static Action handle_pad_axis(Controls *controls, const SDL_ControllerAxisEvent *event) {
    int slot = 0;
    while (slot < MOST_CONTROLLERS - 1 &&
           controls->controllers[slot] != SDL_GameControllerFromInstanceID(event->which))
        slot++;
    Action action = ACTION_NONE;
    for (const PadControl *pad = pad_controls; pad->name; pad++) {
        if (!pad->direction || pad->number != event->axis)
            continue;
        uint64_t bit = UINT64_C(1) << (pad - pad_controls), *pushed = &controls->pushed[slot];
        int push = event->value * pad->direction;
        if (push > STICK_THRESHOLD && !(*pushed & bit))
            action = bindings_find(&controls->bindings, (Trigger){pad});
        *pushed = push > STICK_THRESHOLD       ? *pushed | bit
                  : push < STICK_THRESHOLD / 2 ? *pushed & ~bit
                                               : *pushed;
    }
    return carry_out(controls, action);
}

void controls_close(Controls *controls) {
    for (int i = 0; i < MOST_CONTROLLERS; i++) {
        if (controls->controllers[i])
            SDL_GameControllerClose(controls->controllers[i]);
        controls->controllers[i] = NULL;
    }
}

static void open_controllers(Controls *controls) {
    Controls old = *controls;
    memset(controls->controllers, 0, sizeof controls->controllers);
    for (int device = 0, count = 0; device < SDL_NumJoysticks() && count < MOST_CONTROLLERS;
         device++)
        if (SDL_IsGameController(device))
            controls->controllers[count++] = SDL_GameControllerOpen(device);
    // Closed last, so that those still plugged in stay open throughout.
    controls_close(&old);
}

Action controls_handle(Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return ACTION_QUIT;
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
    case SDL_CONTROLLERBUTTONDOWN:
        return handle_pad_button(controls, event->cbutton.button);
    case SDL_CONTROLLERAXISMOTION:
        return handle_pad_axis(controls, &event->caxis);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        open_controllers(controls);
        return ACTION_NONE;
    default:
        return ACTION_NONE;
    }
}

static void add_controller(Input *input, SDL_GameController *controller, int player,
                           const Bindings *bindings) {
    for (const PadControl *pad = pad_controls; pad->name; pad++)
        if (pad->direction ? SDL_GameControllerGetAxis(controller, pad->number) * pad->direction >
                                 STICK_THRESHOLD
                           : SDL_GameControllerGetButton(controller, pad->number))
            action_hold(bindings_find(bindings, (Trigger){pad}), player, input);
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

Input controls_input(const Controls *controls) {
    Input input = {.buttons = controls->mouse_buttons};
    for (int key = 1; key < SDL_NUM_SCANCODES; key++) {
        if (!controls->keys[key].scancode)
            continue;
        Action action = action_of_key(controls, controls->keys[key]);
        if (action_is_held(action))
            action_hold(action, 0, &input);
        else if (key < KEY_COUNT && action_is_in(ACTION_KEY, controls->bindings.context))
            input_set_key(&input, key, true);
    }
    for (int i = 0; i < MOST_CONTROLLERS; i++)
        if (controls->controllers[i])
            add_controller(&input, controls->controllers[i], i % max_int(controls->pads, 1),
                           &controls->bindings);
    return input;
}
