// The joystick in port 1, the cursor keys and the space bar.
#pragma once

#include <stdint.h>

// Interrupts must still be off.
void input_start(void);

// Asks the keyboard processor for joystick reports. It needs some VBLs after a reset to listen.
void input_enable_joystick(void);

// The BUTTON_ bits that are held, with fire also if it was tapped since the last call.
uint8_t input_read(void);
