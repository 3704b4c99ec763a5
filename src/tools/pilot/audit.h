// Judges a run by its ticks, live or recorded, whoever played it. It has models of its own, and
// takes the pilot's word for nothing but what the pilot intended.
#pragma once

#include "stream/source.h"
#include "tools/pilot/debrief.h"

typedef struct Audit Audit;

Audit *audit_create(ModelMaker *make_model, Error *error);
void audit_destroy(Audit *audit);

// Ticks after the first game's end are only counted.
bool audit_take(Audit *audit, const Tick *tick, Error *error);
const Debrief *audit_debrief(const Audit *audit);
