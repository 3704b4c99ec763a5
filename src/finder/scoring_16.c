#define VECTOR_BYTES 16
#define SCORING scoring_of_16_bytes
#include "finder/scoring_body.h"
