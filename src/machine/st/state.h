// A machine's state as checkpoints keep it: a mark, what is Carried, the saves as they then were,
// and Hatari's own state, packed.
#pragma once

#include "machine/st/storage.h"

// Appends the one that the plug-in has just exported.
bool state_pack(const Mailbox *mailbox, const json_t *saves, Buffer *state, Error *error);
// Fills in `carried` and `state`, and gives a new reference to the saves.
bool state_unpack(const Buffer *state, const Storage *storage, Mailbox *mailbox, json_t **saves,
                  Error *error);
