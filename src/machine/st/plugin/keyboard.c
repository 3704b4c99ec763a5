// SPDX-License-Identifier: GPL-2.0-or-later
#include "machine/st/plugin/plugin.h"

#include <SDL_scancode.h>

#define KEY(name) SDL_SCANCODE_##name

// The ST numbers its keys row by row, from 1. A gap is a number with no key.
// clang-format off
static const uint8_t keys_by_scancode[] = {
    [0x01] = KEY(ESCAPE), KEY(1), KEY(2), KEY(3), KEY(4), KEY(5), KEY(6), KEY(7), KEY(8), KEY(9), KEY(0),
    KEY(MINUS), KEY(EQUALS), KEY(BACKSPACE),
    [0x0f] = KEY(TAB), KEY(Q), KEY(W), KEY(E), KEY(R), KEY(T), KEY(Y), KEY(U), KEY(I), KEY(O), KEY(P),
    KEY(LEFTBRACKET), KEY(RIGHTBRACKET), KEY(RETURN),
    [0x1d] = KEY(LCTRL), KEY(A), KEY(S), KEY(D), KEY(F), KEY(G), KEY(H), KEY(J), KEY(K), KEY(L),
    KEY(SEMICOLON), KEY(APOSTROPHE), KEY(GRAVE),
    [0x2a] = KEY(LSHIFT), KEY(BACKSLASH), KEY(Z), KEY(X), KEY(C), KEY(V), KEY(B), KEY(N), KEY(M),
    KEY(COMMA), KEY(PERIOD), KEY(SLASH), KEY(RSHIFT),
    [0x38] = KEY(LALT), KEY(SPACE), KEY(CAPSLOCK),
    [0x3b] = KEY(F1), KEY(F2), KEY(F3), KEY(F4), KEY(F5), KEY(F6), KEY(F7), KEY(F8), KEY(F9), KEY(F10),
    [0x47] = KEY(HOME), KEY(UP),
    [0x4a] = KEY(KP_MINUS), KEY(LEFT),
    [0x4d] = KEY(RIGHT), KEY(KP_PLUS),
    [0x50] = KEY(DOWN),
    [0x52] = KEY(INSERT), KEY(DELETE),
    [0x60] = KEY(NONUSBACKSLASH), KEY(PAGEDOWN) /* Undo */, KEY(PAGEUP) /* Help */,
    [0x65] = KEY(KP_DIVIDE), KEY(KP_MULTIPLY), KEY(KP_7), KEY(KP_8), KEY(KP_9), KEY(KP_4), KEY(KP_5),
    KEY(KP_6), KEY(KP_1), KEY(KP_2), KEY(KP_3), KEY(KP_0), KEY(KP_PERIOD), KEY(KP_ENTER),
};
// clang-format on

int st_scancode(int key) {
    for (int scancode = 1; key && scancode < (int)sizeof keys_by_scancode; scancode++)
        if (keys_by_scancode[scancode] == key)
            return scancode;
    return 0;
}
