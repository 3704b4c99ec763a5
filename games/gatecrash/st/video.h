// Two screens and a palette that change places at the vertical blank.
#pragma once

#include <stdint.h>

extern uint16_t *draw_buffer;     // the screen that is not showing
extern uint16_t palette_next[16]; // it goes with that screen

// Interrupts must still be off.
void video_start(void);
void video_on_vertical_blank(void);
void video_wait(int16_t blanks);

// Shows the draw buffer, no sooner than one step after the last one.
void wait_and_swap(void);
