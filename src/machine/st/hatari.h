// The Atari ST: a stock Hatari as a child process, with our plug-in loaded into it.
#pragma once

#include "base/listener.h"
#include "machine/game_file.h"
#include "machine/machine.h"
#include "machine/st/model.h"

typedef struct {
    const char *program; // Hatari: a path, or a name to look for in PATH
    const char *plugin;
    const GameFile *game;
    StModel model;
    const struct json_t *saves; // at power-on (saves.h), or NULL
    const char *tos;            // NULL runs a program with no operating system
    const char *profile;        // or NULL
    const char *modules;        // the folder of Lua modules that profiles share
    // From export_state, or NULL for power-on. The first step is the one that it was made for.
    const Buffer *state;
    TraceLevel trace_level;
    bool forgives_profile; // no error in a running profile ends the game
    bool fails_discovery;  // as a Hatari would whose insides are not to be found
    // A Hatari that is held up is waited for while this agrees. NULL, or it outlasts the machine.
    const Listener *listener;
} HatariOptions;

// Hatari ends with this process, at the latest.
Machine *hatari_open(const HatariOptions *options, Error *error);
