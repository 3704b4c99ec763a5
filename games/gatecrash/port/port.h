// Gatecrash for any machine: its logic, drawn through Burnish's public API.
#pragma once

#include <burnish/burnish.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    GATECRASH_UP = 1,
    GATECRASH_DOWN = 2,
    GATECRASH_LEFT = 4,
    GATECRASH_RIGHT = 8,
    GATECRASH_FIRE = 16
};
enum { GATECRASH_BLANK_RATE = 50, GATECRASH_SOUND_RATE = 44100, GATECRASH_SOUND_PAIRS = 882 };

typedef struct GatecrashPort GatecrashPort;

// The stage is 320 by 200, and outlives the port. NULL when memory runs out.
GatecrashPort *gatecrash_port_create(burnish_stage *stage, uint32_t seed);
// Accepts NULL.
void gatecrash_port_destroy(GatecrashPort *port);

// One vertical blank, at `time` seconds. The first and then every fourth steps the game and ends a
// frame. The next frame is foreseen then, and again whenever the buttons change it. A tap shorter
// than a step is not lost. Unless `sound` is NULL, it gets GATECRASH_SOUND_PAIRS of left and right.
burnish_result gatecrash_port_blank(GatecrashPort *port, unsigned buttons, double time,
                                    int16_t *sound);

typedef struct {
    int level; // from 1
    int lives, score;
    bool on_title;
    bool playing; // not on the title, a message or the shop
} GatecrashStatus;

GatecrashStatus gatecrash_port_status(const GatecrashPort *port);
