#define VECTOR_BYTES 64
#define ROW_FUNCTIONS rows_of_64_bytes
#include "render/cpu_rows_body.h"
