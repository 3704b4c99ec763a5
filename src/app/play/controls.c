#include "app/play/controls.h"

#include "base/numbers.h"

// Far enough out that a push along one axis does not leak into the other.
enum { STICK_THRESHOLD = 14000 };

#define KEYS_FOR_ALL(pause_button, help_button)                                                    \
    "R\tHD or original art (left shoulder)\n"                                                      \
    "T\tThe same, as a crossfade\n"                                                                \
    "I\tNext motion mode (right shoulder)\n"                                                       \
    "P\tPause (" pause_button ")\n"                                                                \
    "O\tFigures: rates, frame time, snap\n"                                                        \
    "V\tOverlay: quads, identities, the residual\n"                                                \
    "F11, Alt+Return\tFull screen\n"                                                               \
    "F12\tScreenshot\n"                                                                            \
    "H, F1\tThis list (" help_button ")\n"                                                         \
    "Esc\tQuit"

const char *controls_help(const Controls *controls) {
    if (controls->replaying)
        return "Left, Right\tFive seconds back or on\n"
               "Comma, Period\tOne game frame back or on\n"
               "Home\tBack to the start\n" KEYS_FOR_ALL("Start", "Back");
    if (controls->handheld)
        return "Arrow keys\tMove (controller: stick or pad)\n"
               "X, Space, Ctrl\tA (controller: A)\n"
               "Z, C\tB (controller: B or X)\n"
               "Return\tStart (controller: Start)\n"
               "Backspace, Shift\tSelect (controller: Back)\n"
               "F5, F9\tSave and load the state\n" KEYS_FOR_ALL("Y", "press the left stick");
    return "Arrow keys\tJoystick (controller: stick or pad)\n"
           "Ctrl\tFire (controller: A or B; X is Space, Y is Return)\n"
           "Click, M\tGive the mouse to the game; M or Esc takes it back\n"
           "D\tPut the next disk in drive A, if there are several\n"
           "F5, F9\tSave and load the state\n"
           "Tab\tGive all keys to the game, and take them back\n" KEYS_FOR_ALL("Start", "Back");
}

static uint32_t button_of_key(int key) {
    switch (key) {
    case SDL_SCANCODE_UP:
        return BUTTON_UP;
    case SDL_SCANCODE_DOWN:
        return BUTTON_DOWN;
    case SDL_SCANCODE_LEFT:
        return BUTTON_LEFT;
    case SDL_SCANCODE_RIGHT:
        return BUTTON_RIGHT;
    case SDL_SCANCODE_LCTRL:
    case SDL_SCANCODE_RCTRL:
        return BUTTON_FIRE;
    default:
        return 0;
    }
}

// By the letter on the key, as the list of keys has it. C is for layouts whose Z is far away.
static uint32_t handheld_button_of_key(int key) {
    switch (SDL_GetKeyFromScancode(key)) {
    case SDLK_x:
    case SDLK_SPACE:
        return BUTTON_A;
    case SDLK_z:
    case SDLK_c:
        return BUTTON_B;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        return BUTTON_START;
    case SDLK_BACKSPACE:
    case SDLK_LSHIFT:
    case SDLK_RSHIFT:
        return BUTTON_SELECT;
    default:
        return button_of_key(key);
    }
}

static Action action_in_replay(SDL_Keycode key) {
    switch (key) {
    case SDLK_LEFT:
        return ACTION_SEEK_BACK;
    case SDLK_RIGHT:
        return ACTION_SEEK_ON;
    case SDLK_COMMA:
        return ACTION_STEP_BACK;
    case SDLK_PERIOD:
        return ACTION_STEP_ON;
    case SDLK_HOME:
        return ACTION_REWIND;
    default:
        return ACTION_NONE;
    }
}

// By the letter on the key, whatever the layout.
static Action action_of_key(const Controls *controls, SDL_Keysym key) {
    static const struct {
        SDL_Keycode key;
        Action action;
    } bindings[] = {
        {SDLK_ESCAPE, ACTION_QUIT},    {SDLK_r, ACTION_ART},          {SDLK_t, ACTION_CROSSFADE},
        {SDLK_F5, ACTION_SAVE},        {SDLK_F9, ACTION_LOAD},        {SDLK_i, ACTION_MOTION},
        {SDLK_p, ACTION_PAUSE},        {SDLK_PAUSE, ACTION_PAUSE},    {SDLK_o, ACTION_FIGURES},
        {SDLK_F11, ACTION_FULLSCREEN}, {SDLK_F12, ACTION_SCREENSHOT}, {SDLK_h, ACTION_HELP},
        {SDLK_F1, ACTION_HELP},        {SDLK_v, ACTION_OVERLAY},      {SDLK_m, ACTION_MOUSE}};
    if (controls->replaying && key.sym == SDLK_SPACE)
        return ACTION_PAUSE;
    if (key.sym == SDLK_TAB && !controls->replaying && !controls->handheld)
        return key.mod & KMOD_ALT ? ACTION_NONE : ACTION_KEYBOARD;
    if (controls->typing)
        return ACTION_NONE;
    if (key.sym == SDLK_d && controls->has_disks)
        return ACTION_DISK;
    if (key.sym == SDLK_RETURN && key.mod & KMOD_ALT)
        return ACTION_FULLSCREEN;
    for (int i = 0; i < COUNT_OF(bindings); i++)
        if (bindings[i].key == key.sym)
            return bindings[i].action;
    return ACTION_NONE;
}

static Action toggle_mouse(Controls *controls) {
    if (controls->replaying || controls->handheld)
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

static Action handle_key(Controls *controls, const SDL_KeyboardEvent *event) {
    bool down = event->type == SDL_KEYDOWN;
    // These alone repeat while they are held.
    if (down && controls->replaying && action_in_replay(event->keysym.sym))
        return action_in_replay(event->keysym.sym);
    if (event->repeat)
        return ACTION_NONE;
    Action action = down ? action_of_key(controls, event->keysym) : ACTION_NONE;
    // Someone who has lost the pointer tries Esc first.
    if (action == ACTION_MOUSE || (action == ACTION_QUIT && controls->has_mouse))
        return toggle_mouse(controls);
    if (action == ACTION_KEYBOARD)
        controls->typing = !controls->typing;
    if (action == ACTION_NONE && (int)event->keysym.scancode < KEY_COUNT)
        controls->keys[event->keysym.scancode] = down;
    return action;
}

static Action action_of_button(const Controls *controls, int button) {
    if (button == (controls->handheld ? SDL_CONTROLLER_BUTTON_Y : SDL_CONTROLLER_BUTTON_START))
        return ACTION_PAUSE;
    if (button ==
        (controls->handheld ? SDL_CONTROLLER_BUTTON_LEFTSTICK : SDL_CONTROLLER_BUTTON_BACK))
        return ACTION_HELP;
    switch (button) {
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER:
        return ACTION_ART;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER:
        return ACTION_MOTION;
    default:
        return ACTION_NONE;
    }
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
        return action_of_button(controls, event->cbutton.button);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        open_controllers(controls);
        return ACTION_NONE;
    default:
        return ACTION_NONE;
    }
}

static void add_controller(Input *input, SDL_GameController *controller, bool handheld) {
    static const struct {
        SDL_GameControllerButton from;
        uint32_t button;
        int key;
        uint32_t handheld_button; // in place of the key
    } bindings[] = {{SDL_CONTROLLER_BUTTON_DPAD_UP, BUTTON_UP, 0},
                    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, BUTTON_DOWN, 0},
                    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, BUTTON_LEFT, 0},
                    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, BUTTON_RIGHT, 0},
                    {SDL_CONTROLLER_BUTTON_A, BUTTON_A, 0},
                    {SDL_CONTROLLER_BUTTON_B, BUTTON_B, 0},
                    {SDL_CONTROLLER_BUTTON_X, 0, SDL_SCANCODE_SPACE, BUTTON_B},
                    {SDL_CONTROLLER_BUTTON_Y, 0, SDL_SCANCODE_RETURN},
                    {SDL_CONTROLLER_BUTTON_START, 0, 0, BUTTON_START},
                    {SDL_CONTROLLER_BUTTON_BACK, 0, 0, BUTTON_SELECT}};
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        if (!SDL_GameControllerGetButton(controller, bindings[i].from))
            continue;
        input->buttons |= bindings[i].button;
        if (handheld)
            input->buttons |= bindings[i].handheld_button;
        else if (bindings[i].key)
            input_set_key(input, bindings[i].key, true);
    }
    int x = SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTX);
    int y = SDL_GameControllerGetAxis(controller, SDL_CONTROLLER_AXIS_LEFTY);
    if (abs(x) > STICK_THRESHOLD)
        input->buttons |= x < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    if (abs(y) > STICK_THRESHOLD)
        input->buttons |= y < 0 ? BUTTON_UP : BUTTON_DOWN;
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
    for (int key = 0; key < KEY_COUNT; key++) {
        if (controls->keys[key] && controls->handheld)
            input.buttons |= handheld_button_of_key(key);
        else if (controls->keys[key] && !controls->typing && button_of_key(key))
            input.buttons |= button_of_key(key);
        else if (controls->keys[key])
            input_set_key(&input, key, true);
    }
    for (int i = 0; i < MOST_CONTROLLERS; i++)
        if (controls->controllers[i])
            add_controller(&input, controls->controllers[i], controls->handheld);
    return input;
}
