#define VECTOR_BYTES 32
#define ROW_FUNCTIONS rows_of_32_bytes
#include "render/cpu_rows_body.h"
