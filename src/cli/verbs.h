// The commands. Each checks its options, and hands a tool or the window its config.
#pragma once

#include "cli/options.h"

typedef bool VerbRun(Options *options, Report *report, Error *error);

VerbRun verb_play, verb_record, verb_render, verb_inspect, verb_verify, verb_check, verb_probe,
    verb_pilot, verb_saves, verb_states, verb_settings;
VerbRun verb_pack_dump, verb_pack_upscale, verb_pack_build, verb_pack_check;
