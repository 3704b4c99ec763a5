#include "render/cpu_rows.h"

const RowFunctions *rows = &rows_of_16_bytes;

const RowFunctions *rows_within(int vector_bytes) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (vector_bytes >= 64 && __builtin_cpu_supports("avx512bw"))
        return &rows_of_64_bytes;
    if (vector_bytes >= 32 && __builtin_cpu_supports("avx2"))
        return &rows_of_32_bytes;
#endif
    (void)vector_bytes;
    return &rows_of_16_bytes;
}

__attribute__((constructor)) static void choose_the_widest(void) {
    rows = rows_within(ROWS_WIDEST);
}
