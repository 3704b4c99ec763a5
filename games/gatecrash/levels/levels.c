#include "logic/level.h"

const Level *const levels[] = {&foundry_level};
const int16_t level_count = COUNT_OF(levels);
