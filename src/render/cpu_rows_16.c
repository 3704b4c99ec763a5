#define VECTOR_BYTES 16
#define ROW_FUNCTIONS rows_of_16_bytes
#include "render/cpu_rows_body.h"
