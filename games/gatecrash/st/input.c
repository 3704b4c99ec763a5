#include "st/input.h"

#include "logic/game.h"
#include "st/hardware.h"

enum {
    ACIA_RESET = 0x03,
    ACIA_RECEIVE_INTERRUPTS = 0x96,
    ACIA_RECEIVED = 1,
    ACIA_READY_TO_SEND = 2,
    MFP_KEYBOARD = 0x40,
    MFP_AS_TOS_SETS_IT = 0x48,
    COMMAND_MOUSE_OFF = 0x12,
    COMMAND_JOYSTICK_EVENTS = 0x14,
    FIRST_PACKET = 0xF6,
    PACKET_JOYSTICK_1 = 0xFF,
    KEY_RELEASED = 0x80,
};

static volatile uint8_t joystick, keys, tapped;

void input_start(void) {
    KEYBOARD_VECTOR = keyboard_interrupt;
    MIDI_CONTROL = ACIA_RESET; // it shares the keyboard's interrupt
    KEYBOARD_CONTROL = ACIA_RECEIVE_INTERRUPTS;
    MFP_VECTOR_BASE = MFP_AS_TOS_SETS_IT;
    MFP_ENABLE_A = 0;
    MFP_ENABLE_B = MFP_KEYBOARD;
    MFP_MASK_B = MFP_KEYBOARD;
    on_keyboard(); // a byte left unread would hold the interrupt line down for good
}

static void send(uint8_t command) {
    while (!(KEYBOARD_CONTROL & ACIA_READY_TO_SEND))
        continue;
    KEYBOARD_DATA = command;
}

void input_enable_joystick(void) {
    send(COMMAND_MOUSE_OFF);
    send(COMMAND_JOYSTICK_EVENTS);
}

static uint8_t button_of(uint8_t scancode) {
    switch (scancode) {
    case 0x39:
        return BUTTON_FIRE;
    case 0x48:
        return BUTTON_UP;
    case 0x4B:
        return BUTTON_LEFT;
    case 0x4D:
        return BUTTON_RIGHT;
    case 0x50:
        return BUTTON_DOWN;
    default:
        return 0;
    }
}

static void receive(uint8_t byte) {
    static const uint8_t packet_lengths[] = {7, 5, 2, 2, 2, 2, 6, 2, 1, 1};
    static uint8_t packet, bytes_left;
    if (bytes_left > 0) {
        bytes_left--;
        if (packet == PACKET_JOYSTICK_1)
            joystick = byte;
    } else if (byte >= FIRST_PACKET) {
        packet = byte;
        bytes_left = packet_lengths[byte - FIRST_PACKET];
    } else if (byte & KEY_RELEASED) {
        keys &= ~button_of(byte - KEY_RELEASED);
    } else {
        keys |= button_of(byte);
    }
    tapped |= (joystick | keys) & BUTTON_FIRE;
}

void on_keyboard(void) {
    while (KEYBOARD_CONTROL & ACIA_RECEIVED)
        receive(KEYBOARD_DATA);
    MFP_IN_SERVICE_B = (uint8_t)~MFP_KEYBOARD;
}

uint8_t input_read(void) {
    uint8_t buttons = joystick | keys | tapped;
    tapped = 0;
    return buttons;
}
