#include "render/cpu_rows.h"

const RowFunctions *rows = &rows_of_16_bytes;

__attribute__((constructor)) static void choose_the_widest(void) {
    rows = OF_WIDEST_VECTOR(rows, WIDEST_VECTOR);
}
