// Gatecrash as the pilot understands it. This is written from the game's behaviour, as a model of
// anyone's game would be: it links none of the logic and never sees the random generator.
#pragma once

#include "tools/pilot/model.h"

ModelMaker gatecrash_model;
