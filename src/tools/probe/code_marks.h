// Chooses the bytes by which a profile will find its routines again, wherever they are loaded.
#pragma once

#include "machine/st/profile/signature.h"
#include "tools/probe/survey.h"

// Adds a piece of the routine's code that holds no address and never changed, at its offset from
// `base`. A signature that is full, or a routine with no such piece, leaves it as it is.
void code_mark_add(Signature *signature, const Routine *routine, uint32_t base);
// Whether `other` was in memory at the last call of `routine` that was tried.
bool code_is_beside(const Routine *routine, const Routine *other);
