#define VECTOR_BYTES 32
#define SCORING scoring_of_32_bytes
#include "finder/scoring_body.h"
