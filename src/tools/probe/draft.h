// Writes a choice of hooks as a profile.
#pragma once

#include "base/output.h"
#include "tools/probe/choice.h"

// A later draft takes the place of one that has not been edited.
extern const OutputKind profile_draft_kind;

// `name` may be any text.
void profile_draft_write(const Choice *choice, const Survey *survey, const char *name,
                         const char *fingerprint, FILE *stream);
// An address as the profile has it, or in ROM as it is.
const char *place_in_profile(const Choice *choice, uint32_t address, char text[ARGUMENT_TEXT]);
