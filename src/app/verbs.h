// The commands, each in the file or folder of its name.
#pragma once

#include "app/options.h"

bool verb_play(const Options *options, Error *error);
bool verb_record(const Options *options, Error *error);
bool verb_render(const Options *options, Error *error);
bool verb_inspect(const Options *options, Error *error);
bool verb_verify(const Options *options, Error *error);
bool verb_check(const Options *options, Error *error);
bool verb_probe(const Options *options, Error *error);
bool verb_pilot(const Options *options, Error *error);
bool verb_saves(const Options *options, Error *error);
bool verb_states(const Options *options, Error *error);
bool verb_settings(const Options *options, Error *error);
bool verb_pack_dump(const Options *options, Error *error);
bool verb_pack_upscale(const Options *options, Error *error);
bool verb_pack_build(const Options *options, Error *error);
bool verb_pack_check(const Options *options, Error *error);

// verb_render, with nothing on standard output.
bool render_quietly(const Options *options, Error *error);
// verb_pilot with --frame, in pilot/route.c.
bool pilot_ask_route(const Options *options, Error *error);
