#define VECTOR_BYTES 64
#define SCORING scoring_of_64_bytes
#include "finder/scoring_body.h"
