// The ST's registers and vectors that the game uses.
#pragma once

#include <stdint.h>

// NOLINTBEGIN(performance-no-int-to-ptr)
#define BYTE_AT(address) (*(volatile uint8_t *)(address))
#define VECTOR_AT(address) (*(void (*volatile *)(void))(address))
#define PALETTE ((volatile uint16_t *)0xFFFF8240)
// NOLINTEND(performance-no-int-to-ptr)

#define VBL_VECTOR VECTOR_AT(0x70)
#define KEYBOARD_VECTOR VECTOR_AT(0x118)

#define VIDEO_SYNC BYTE_AT(0xFFFF820A)
#define VIDEO_RESOLUTION BYTE_AT(0xFFFF8260)
#define YM_SELECT BYTE_AT(0xFFFF8800)
#define YM_DATA BYTE_AT(0xFFFF8802)
#define MFP_ENABLE_A BYTE_AT(0xFFFFFA07)
#define MFP_ENABLE_B BYTE_AT(0xFFFFFA09)
#define MFP_IN_SERVICE_B BYTE_AT(0xFFFFFA11)
#define MFP_MASK_B BYTE_AT(0xFFFFFA15)
#define MFP_VECTOR_BASE BYTE_AT(0xFFFFFA17)
#define KEYBOARD_CONTROL BYTE_AT(0xFFFFFC00)
#define KEYBOARD_DATA BYTE_AT(0xFFFFFC02)
#define MIDI_CONTROL BYTE_AT(0xFFFFFC04)

// In start.S. Each calls its namesake below.
void vbl_interrupt(void);
void keyboard_interrupt(void);
void on_vertical_blank(void);
void on_keyboard(void);
