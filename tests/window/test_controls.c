#include "machine/gameboy/gameboy.h"
#include "machine/libretro/libretro.h"
#include "machine/st/st.h"
#include "support/test.h"
#include "window/controls.h"
#include "window/key_list.h"

static Action key(Controls *controls, SDL_Scancode scancode, SDL_Keycode symbol, bool down) {
    SDL_Event event = {
        .key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = {scancode, symbol, 0, 0}}};
    return controls_handle(controls, &event);
}

static void our_keys_reach_the_game_only_after_tab(void **state) {
    (void)state;
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    assert_int_equal(key(&controls, SDL_SCANCODE_R, SDLK_r, true), ACTION_ART);
    key(&controls, SDL_SCANCODE_LEFT, SDLK_LEFT, true);
    key(&controls, SDL_SCANCODE_SPACE, SDLK_SPACE, true);
    Input wanted = {0}, input = controls_input(&controls);
    input_hold_named(&wanted, "left");
    input_hold_named(&wanted, "key:space");
    assert_true(input_equal(&input, &wanted));

    assert_int_equal(key(&controls, SDL_SCANCODE_TAB, SDLK_TAB, true), ACTION_KEYBOARD);
    key(&controls, SDL_SCANCODE_SPACE, SDLK_SPACE, false);
    assert_int_equal(key(&controls, SDL_SCANCODE_R, SDLK_r, true), ACTION_NONE);
    wanted = (Input){0};
    input_hold_named(&wanted, "key:left");
    input_hold_named(&wanted, "key:r");
    input = controls_input(&controls);
    assert_true(input_equal(&input, &wanted));
}

static void d_is_the_games_unless_it_has_several_disks(void **state) {
    (void)state;
    assert_int_equal(key(&(Controls){bindings_default(context_of(st_kind.controls))},
                         SDL_SCANCODE_D, SDLK_d, true),
                     ACTION_NONE);
    assert_int_equal(
        key(&(Controls){bindings_default(context_of(st_kind.controls)), .has_disks = true},
            SDL_SCANCODE_D, SDLK_d, true),
        ACTION_DISK);
}

static void bind(Controls *controls, Action action, const char *text) {
    Triggers triggers;
    Error error;
    assert_true(triggers_parse(&triggers, text, &error) &&
                bindings_bind(&controls->bindings, action, &triggers, 1, &error) &&
                bindings_settle(&controls->bindings, &(int){0}, &error));
}

static void a_rebound_key_does_its_new_job_and_frees_the_old_key(void **state) {
    (void)state;
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    bind(&controls, ACTION_FIRE, "R, Space");
    bind(&controls, ACTION_PAUSE, "none");
    assert_int_equal(key(&controls, SDL_SCANCODE_R, SDLK_r, true), ACTION_NONE);
    key(&controls, SDL_SCANCODE_SPACE, SDLK_SPACE, true);
    key(&controls, SDL_SCANCODE_SPACE, SDLK_SPACE, false);
    key(&controls, SDL_SCANCODE_LCTRL, SDLK_LCTRL, true);
    assert_int_equal(key(&controls, SDL_SCANCODE_P, SDLK_p, true), ACTION_NONE);
    Input wanted = {BUTTON_FIRE}, input = controls_input(&controls);
    input_hold_named(&wanted, "key:control");
    input_hold_named(&wanted, "key:p");
    assert_true(input_equal(&input, &wanted));

    char *list = key_list(&controls);
    assert_non_null(strstr(list, "\nR, Space\tFire\tA, B\n"));
    assert_non_null(strstr(list, "\n(none)\tPause\t\n"));
    free(list);
    Phrase greeting = key_greeting(&controls, false);
    assert_non_null(strstr(greeting.text, "R fires   •   Left shoulder art"));
    greeting = key_probe_greeting(&controls);
    assert_non_null(strstr(greeting.text, "Esc then drafts"));
}

static Action chord(Controls *controls, SDL_Scancode scancode, SDL_Keycode symbol, uint16_t held) {
    return controls_handle(
        controls, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {scancode, symbol, held}}});
}

static void a_chord_comes_before_its_key_alone(void **state) {
    (void)state;
    Controls controls = {bindings_default(context_of(gameboy_kind.controls))};
    assert_int_equal(chord(&controls, SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_RALT | KMOD_NUM),
                     ACTION_FULLSCREEN);
    assert_int_equal(chord(&controls, SDL_SCANCODE_R, SDLK_r, KMOD_LCTRL), ACTION_ART);
    assert_int_equal(controls_input(&controls).buttons, 0);
    chord(&controls, SDL_SCANCODE_RETURN, SDLK_RETURN, KMOD_LSHIFT);
    chord(&controls, SDL_SCANCODE_Q, SDLK_q, 0);
    Input input = controls_input(&controls);
    assert_true(input_equal(&input, &(Input){BUTTON_START}));
}

static Action click(Controls *controls, uint8_t button) {
    return controls_handle(controls,
                           &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button}});
}

static void the_mouse_goes_to_the_game_from_a_click_until_esc(void **state) {
    (void)state;
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    const SDL_Event nudge = {.motion = {.type = SDL_MOUSEMOTION, .xrel = 1, .yrel = -3}};
    controls_handle(&controls, &nudge);
    assert_int_equal(click(&controls, SDL_BUTTON_LEFT), ACTION_MOUSE);
    click(&controls, SDL_BUTTON_RIGHT);
    assert_int_equal(controls_input(&controls).buttons, BUTTON_MOUSE_RIGHT);
    Input sum = {0};
    for (int i = 0; i < 100; i++) {
        controls_handle(&controls, &nudge);
        Input motion = controls_take_motion(&controls, 2.5f);
        input_merge(&sum, &motion);
    }
    assert_true(input_equal(&sum, &(Input){.mouse_x = 40, .mouse_y = -120}));
    assert_int_equal(key(&controls, SDL_SCANCODE_ESCAPE, SDLK_ESCAPE, true), ACTION_MOUSE);
    assert_int_equal(controls_input(&controls).buttons, 0);
    assert_int_equal(key(&controls, SDL_SCANCODE_ESCAPE, SDLK_ESCAPE, true), ACTION_MENU);
}

static Action pump(Controls *controls) {
    Action last = ACTION_NONE;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        Action action = controls_handle(controls, &event);
        last = action ? action : last;
    }
    return last;
}

static void the_lower_button_is_a_even_where_it_is_labelled_b(void **state) {
    (void)state;
    assert_true(controllers_start());
    char *switch_pro = SDL_GameControllerMappingForGUID(
        SDL_JoystickGetGUIDFromString("030000007e0500000920000011810000"));
    assert_non_null(strstr(switch_pro, ",a:b0,b:b1,"));
    SDL_free(switch_pro);
    SDL_Quit();
}

static void a_controller_works_from_plugging_in_to_pulling_out(void **state) {
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *stick = SDL_JoystickOpen(device);
    pump(&controls);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, -30000);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTY, 5000);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_START, 1);
    assert_int_equal(pump(&controls), ACTION_PAUSE);
    assert_int_equal(controls_input(&controls).buttons, BUTTON_LEFT | BUTTON_UP | BUTTON_FIRE);

    // A stick acts once for each push, however it shakes.
    bind(&controls, ACTION_SAVE, "pad:rightstick-up");
    static const int16_t heights[] = {20000, 30000, 13000, 15000, 0, 20000};
    for (int i = 0; i < 6; i++) {
        SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTY, (int16_t)-heights[i]);
        assert_int_equal(pump(&controls), i == 0 || i == 5 ? ACTION_SAVE : ACTION_NONE);
    }
    SDL_JoystickClose(stick);
    SDL_JoystickDetachVirtual(device);
    pump(&controls);
    assert_int_equal(controls_input(&controls).buttons, 0);
    controls_close(&controls);
    SDL_Quit();
}

static void each_controller_is_a_pad_of_its_own(void **state) {
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    const ControlSet *console = &libretro_kind.controls[CONTROLS_OF_CONSOLE];
    Controls controls = {bindings_default(context_of(console)), .pads = 2};
    const int buttons[] = {SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_BUTTON_LEFTSHOULDER};
    for (int i = 0; i < 2; i++) {
        SDL_Joystick *stick = SDL_JoystickOpen(
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                      SDL_CONTROLLER_BUTTON_MAX, 0));
        pump(&controls);
        SDL_JoystickSetVirtualButton(stick, buttons[i], 1);
    }
    assert_int_equal(pump(&controls), ACTION_NONE);
    key(&controls, SDL_SCANCODE_W, SDLK_w, true);
    Input input = controls_input(&controls);
    assert_true(input_equal(&input, &(Input){BUTTON_X | BUTTON_R, .other_pads = {BUTTON_L}}));
    controls.pads = 1;
    input = controls_input(&controls);
    assert_true(input_equal(&input, &(Input){BUTTON_X | BUTTON_R | BUTTON_L}));
    controls_close(&controls);
    SDL_Quit();
}

static SDL_Joystick *plug_in(Controls *controls, SDL_JoystickType type, int buttons) {
    SDL_Joystick *stick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(type, 2, buttons, 1));
    pump(controls);
    return stick;
}

static Action push(Controls *controls, SDL_Joystick *stick, int button, bool is_down) {
    SDL_JoystickSetVirtualButton(stick, button, is_down);
    return pump(controls);
}

static void a_combination_is_ours_and_not_the_games(void **state) {
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    SDL_Joystick *stick =
        plug_in(&controls, SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_BUTTON_MAX);
    assert_int_equal(push(&controls, stick, SDL_CONTROLLER_BUTTON_BACK, true), ACTION_NONE);
    assert_int_equal(push(&controls, stick, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, true),
                     ACTION_SAVE);
    push(&controls, stick, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    assert_true(controls_hold(&controls, ACTION_GO_BACK));
    assert_int_equal(controls_input(&controls).buttons, 0);
    push(&controls, stick, SDL_CONTROLLER_BUTTON_DPAD_LEFT, false);
    assert_false(controls_hold(&controls, ACTION_GO_BACK));
    assert_int_equal(push(&controls, stick, SDL_CONTROLLER_BUTTON_BACK, false), ACTION_NONE);
    push(&controls, stick, SDL_CONTROLLER_BUTTON_BACK, true);
    assert_int_equal(push(&controls, stick, SDL_CONTROLLER_BUTTON_BACK, false), ACTION_HELP);
    bind(&controls, ACTION_QUIT, "Pad:Start + pad:X");
    assert_string_equal(bindings_spelling(&controls.bindings, ACTION_QUIT).text,
                        "Alt+Q, pad:start+x");
    controls_close(&controls);
    SDL_Quit();
}

static void a_player_keeps_a_pad_while_others_come_and_go(void **state) {
    (void)state;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    Controls controls = {bindings_default(context_of(st_kind.controls)), .pads = 2};
    SDL_Joystick *unmapped = plug_in(&controls, SDL_JOYSTICK_TYPE_UNKNOWN, 4);
    SDL_Joystick *first =
        plug_in(&controls, SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_BUTTON_MAX);
    push(&controls, first, SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    SDL_JoystickSetVirtualHat(unmapped, 0, SDL_HAT_LEFT);
    push(&controls, unmapped, 0, true);
    Input input = controls_input(&controls);
    assert_true(
        input_equal(&input, &(Input){BUTTON_UP, .other_pads = {BUTTON_LEFT | BUTTON_FIRE}}));
    SDL_JoystickClose(first);
    SDL_JoystickDetachVirtual(1);
    pump(&controls);
    input = controls_input(&controls);
    assert_true(input_equal(&input, &(Input){.other_pads = {BUTTON_LEFT | BUTTON_FIRE}}));
    push(&controls, plug_in(&controls, SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_BUTTON_MAX),
         SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
    assert_int_equal(controls_input(&controls).buttons, BUTTON_DOWN);
    controls_close(&controls);
    SDL_Quit();
}

static void a_game_that_reads_keys_gets_all_but_those_that_the_user_has_bound(void **state) {
    (void)state;
    Controls controls = {bindings_default(context_of(st_kind.controls))};
    bind(&controls, ACTION_ART, "F2");
    bindings_spare_keyboard(&controls.bindings);
    for (int place = SDL_SCANCODE_A; place <= SDL_SCANCODE_Z; place++)
        assert_int_equal(key(&controls, place, SDLK_a + place - SDL_SCANCODE_A, true), ACTION_NONE);
    assert_int_equal(key(&controls, SDL_SCANCODE_F5, SDLK_F5, true), ACTION_NONE);
    assert_int_equal(key(&controls, SDL_SCANCODE_TAB, SDLK_TAB, true), ACTION_NONE);
    Input input = controls_input(&controls);
    assert_true(input_has_key(&input, SDL_SCANCODE_P) && input_has_key(&input, SDL_SCANCODE_F5));
    controls = (Controls){controls.bindings};
    key(&controls, SDL_SCANCODE_LALT, SDLK_LALT, true);
    input = controls_input(&controls);
    assert_true(input_equal(&input, &(Input){0}));
    assert_int_equal(chord(&controls, SDL_SCANCODE_P, SDLK_p, KMOD_LALT), ACTION_PAUSE);
    assert_int_equal(chord(&controls, SDL_SCANCODE_X, SDLK_x, KMOD_LALT), ACTION_NONE);
    input = controls_input(&controls);
    assert_true(input_has_key(&input, SDL_SCANCODE_LALT) && !input_has_key(&input, SDL_SCANCODE_P));
    assert_int_equal(chord(&controls, SDL_SCANCODE_S, SDLK_s, KMOD_LALT | KMOD_LCTRL), ACTION_SAVE);
    assert_int_equal(key(&controls, SDL_SCANCODE_F2, SDLK_F2, true), ACTION_ART);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_keys_reach_the_game_only_after_tab),
        cmocka_unit_test(the_mouse_goes_to_the_game_from_a_click_until_esc),
        cmocka_unit_test(d_is_the_games_unless_it_has_several_disks),
        cmocka_unit_test(a_rebound_key_does_its_new_job_and_frees_the_old_key),
        cmocka_unit_test(a_chord_comes_before_its_key_alone),
        cmocka_unit_test(a_combination_is_ours_and_not_the_games),
        cmocka_unit_test(a_player_keeps_a_pad_while_others_come_and_go),
        cmocka_unit_test(a_game_that_reads_keys_gets_all_but_those_that_the_user_has_bound),
        cmocka_unit_test(each_controller_is_a_pad_of_its_own),
        cmocka_unit_test(the_lower_button_is_a_even_where_it_is_labelled_b),
        cmocka_unit_test(a_controller_works_from_plugging_in_to_pulling_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
