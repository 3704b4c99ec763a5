// A core of our own, which scrolls a pattern and notes in its battery what it is given. Its options
// make it behave as real cores do, and misbehave.
#pragma once

#include <libretro.h>
#include <stdint.h>

// The values of the option toy_fault.
#define TOY_FAULTS                                                                                 \
    "none|refuse|gpu|gpu_or_not|crash_on_load|crash|hang|quit|huge|crash_ahead|hang_ahead|"        \
    "pry|write_ahead|thread|unsteady|forgetful|stateless"

enum { FAULT_VBL = 40 };

// toy_faults.c. False if the game is to be refused.
bool fault_on_load(const char *fault, retro_environment_t ask, const struct retro_game_info *game);
void fault_on_step(const char *fault, retro_environment_t ask, const char *folder, int vbl);
bool is_a_copy(void);
