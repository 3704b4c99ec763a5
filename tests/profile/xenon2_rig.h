// Plays the stand-in's part for the Xenon 2 profile, and takes what comes of it through capture.
#pragma once

#include "stand_in.h"
#include "stream/frame.h"

enum { A0 = 8, A5 = 13, A7 = 15, NOWHERE = ST_RAM, CLIP = 180, SAID_SIZE = 2048 };

extern uint32_t registers[16];
extern Guest guest;
extern uint32_t back; // the screen that is being drawn
extern bool pointer_names_front;
extern const Frame *frame;   // the newest
extern char said[SAID_SIZE]; // the profile's notes and faults

// With data in RAM, but no code.
void start(uint64_t seed);
// With code too, and one frame of play shown.
void start_playing(uint64_t seed);
int stop(void **state);

bool is_recognised_within(int vbls);
bool is_hooked(uint32_t address);
void reach(uint32_t address);
uint32_t object_at(int slot);
void announce(uint32_t hook, int slot);

// Returns how many stars were drawn.
int draw_scenery(int top, int cursor);
void blit(uint32_t routine, int slot, int x, int y);
// Only now are the camera's variables right.
void end_play_frame(int top);
void flip(void);

int count_of(MotionClass motion);
Quad quad_of(MotionClass motion, int number);
