// A small stage and a white square, as each test's set-up and tear-down.
#pragma once

#include <burnish/burnish.h>

#include "support/test.h"

enum { SIDE = 32, SCALE = 2, PICTURE = SIDE * SCALE, PITCH = PICTURE + 3 };

extern burnish_stage *stage; // its colours are black, white and red
extern burnish_image *white;
extern uint32_t pixels[PITCH * PICTURE];

#define assert_ok(call) assert_int_equal((call), BURNISH_OK)
#define TEST(name) cmocka_unit_test_setup_teardown(name, start_stage, stop_stage)

int start_stage(void **state);
int stop_stage(void **state);

burnish_quad square(float x, uint32_t channel);
void draw(burnish_quad quad);
// Renders into `pixels`, and gives one of the top row.
uint32_t pixel_at(double time, int x);
// That the call failed in this way, and that the stage says why with these words.
void assert_fails(burnish_result result, burnish_result wanted, const char *words);
