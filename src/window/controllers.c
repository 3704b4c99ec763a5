#include "window/controllers.h"

#include "base/numbers.h"

// Far enough out that a push along one axis does not leak into the other.
enum { STICK_THRESHOLD = 14000 };

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared takes none
#define EACH_CONTROLLER(controller, controllers)                                                   \
    for (__auto_type controller = (controllers)->items;                                            \
         (controller) < (controllers)->items + MOST_CONTROLLERS; (controller)++)
// NOLINTEND(bugprone-macro-parentheses)

bool controllers_start(void) {
    // Buttons are bound by their places, and SDL would name those of Nintendo's pads by their
    // labels.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

// SDL knows most controllers. For any other, this guesses the commonest order of buttons.
static void guess_mapping(int device) {
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    int buttons = joystick ? SDL_JoystickNumButtons(joystick) : 0;
    char guid[33];
    // SDL 2.26 finds a mapping only if that leaves out the checksum of the device's name.
    SDL_JoystickGUID bytes = SDL_JoystickGetDeviceGUID(device);
    bytes.data[2] = bytes.data[3] = 0;
    SDL_JoystickGetGUIDString(bytes, guid, sizeof guid);
    Phrase mapping = phrase_of(
        "%s,Joystick,leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8", guid);
    static const char *const names[] = {
        "a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"};
    // Of six or more, the last two, or else the two after those, are Select and Start.
    int plain = buttons < 6 ? buttons : min_int(buttons - 2, COUNT_OF(names));
    for (int i = 0; i < plain; i++)
        phrase_add(&mapping, ",", "%s:b%d", names[i], i);
    if (plain < buttons)
        phrase_add(&mapping, ",", "back:b%d,start:b%d", plain, plain + 1);
    // A sensor of tilt has none.
    if (buttons > 0)
        SDL_GameControllerAddMapping(mapping.text);
    if (joystick)
        SDL_JoystickClose(joystick);
}

// With NULL, it finds a free place.
static Controller *find(Controllers *controllers, const SDL_GameController *handle) {
    EACH_CONTROLLER(controller, controllers) {
        if (controller->handle == handle)
            return controller;
    }
    return NULL;
}

static Controller *find_by_id(Controllers *controllers, SDL_JoystickID id) {
    const SDL_GameController *handle = SDL_GameControllerFromInstanceID(id);
    return handle ? find(controllers, handle) : NULL;
}

static void plug_in(Controllers *controllers, int device) {
    if (!SDL_IsGameController(device))
        guess_mapping(device);
    Controller *place = find(controllers, NULL);
    if (place && !find_by_id(controllers, SDL_JoystickGetDeviceInstanceID(device)))
        place->handle = SDL_GameControllerOpen(device);
}

static void pull_out(Controller *controller) {
    if (controller->handle)
        SDL_GameControllerClose(controller->handle);
    *controller = (Controller){0};
}

void controllers_close(Controllers *controllers) {
    EACH_CONTROLLER(controller, controllers) {
        pull_out(controller);
    }
}

unsigned controllers_players(const Controllers *controllers) {
    unsigned taken = 0;
    EACH_CONTROLLER(controller, controllers) {
        taken |= 1u << controller->player;
    }
    return taken & ~1u;
}

void controllers_let_go(Controllers *controllers) {
    EACH_CONTROLLER(controller, controllers) {
        controller->combined = controller->down;
        memset(controller->actions, 0, sizeof controller->actions);
    }
}

static uint64_t bit_of(const PadControl *pad) {
    return UINT64_C(1) << (pad - pad_controls);
}

// One of Burnish's own actions then has to wait for the button's release.
static bool begins_combination(const Bindings *bindings, const PadControl *pad) {
    for (int i = 0; i < bindings->count; i++)
        if (bindings->items[i].trigger.held == pad)
            return true;
    return false;
}

static Action press(Controller *controller, const Bindings *bindings, const PadControl *pad) {
    Action action = ACTION_NONE;
    for (const PadControl *held = pad_controls; !action && held->name; held++)
        if (controller->down & bit_of(held) &&
            (action = bindings_find(bindings, (Trigger){pad, .held = held})))
            controller->combined |= bit_of(held) | bit_of(pad);
    controller->down |= bit_of(pad);
    controller->actions[pad - pad_controls] =
        action ? action : bindings_find(bindings, (Trigger){pad});
    return action || !begins_combination(bindings, pad) ? controller->actions[pad - pad_controls]
                                                        : ACTION_NONE;
}

static Action release(Controller *controller, const Bindings *bindings, const PadControl *pad) {
    bool has_waited = !(controller->combined & bit_of(pad)) && begins_combination(bindings, pad);
    controller->down &= ~bit_of(pad);
    controller->combined &= ~bit_of(pad);
    return has_waited ? controller->actions[pad - pad_controls] : ACTION_NONE;
}

// An axis is let go only once it has gone half the way back, so that a shaky finger acts once.
static bool is_down_after(const SDL_Event *event, const PadControl *pad, bool was_down) {
    if (event->type != SDL_CONTROLLERAXISMOTION)
        return !pad->direction && pad->number == event->cbutton.button ? event->cbutton.state
                                                                       : was_down;
    if (!pad->direction || pad->number != event->caxis.axis)
        return was_down;
    return event->caxis.value * pad->direction > (was_down ? STICK_THRESHOLD / 2 : STICK_THRESHOLD);
}

static Action follow(Controllers *controllers, const Bindings *bindings, const SDL_Event *event) {
    Controller *controller = find_by_id(controllers, event->cbutton.which);
    Action action = ACTION_NONE;
    for (const PadControl *pad = pad_controls; controller && pad->name; pad++) {
        bool was_down = controller->down & bit_of(pad);
        if (is_down_after(event, pad, was_down) == was_down)
            continue;
        if (!controller->player)
            controller->player = __builtin_ctz(~(controllers_players(controllers) | 1));
        Action asked = (was_down ? release : press)(controller, bindings, pad);
        action = asked ? asked : action;
    }
    return action;
}

Action controllers_handle(Controllers *controllers, const Bindings *bindings,
                          const SDL_Event *event) {
    Controller *gone =
        event->type == SDL_JOYDEVICEREMOVED ? find_by_id(controllers, event->jdevice.which) : NULL;
    if (gone)
        pull_out(gone);
    if (event->type == SDL_JOYDEVICEADDED)
        plug_in(controllers, event->jdevice.which);
    return event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP ||
                   event->type == SDL_CONTROLLERAXISMOTION
               ? follow(controllers, bindings, event)
               : ACTION_NONE;
}

void controllers_add_input(const Controllers *controllers, int pads, Input *input) {
    EACH_CONTROLLER(controller, controllers) {
        for (uint64_t down = controller->down & ~controller->combined; down; down &= down - 1)
            action_hold(controller->actions[__builtin_ctzll(down)],
                        (controller->player - 1) % max_int(pads, 1), input);
    }
}

bool controllers_hold(const Controllers *controllers, Action action) {
    EACH_CONTROLLER(controller, controllers) {
        for (uint64_t down = controller->down; down; down &= down - 1)
            if (controller->actions[__builtin_ctzll(down)] == action)
                return true;
    }
    return false;
}
