// The processor's widest vectors, chosen as the program runs. The results are the same with any.
#pragma once

enum { WIDEST_VECTOR = 64 }; // bytes

// 16, 32 or 64 bytes: the widest that this processor has, up to `most`.
static inline int widest_vector(int most) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (most >= 64 && __builtin_cpu_supports("avx512bw"))
        return 64;
    if (most >= 32 && __builtin_cpu_supports("avx2"))
        return 32;
#endif
    (void)most;
    return 16;
}

// The address of STEM_of_16_bytes, or of its like for those vectors. burnish_widths builds them.
#ifdef __x86_64__
#define OF_WIDEST_VECTOR(stem, most)                                                               \
    (widest_vector(most) == 64   ? &stem##_of_64_bytes                                             \
     : widest_vector(most) == 32 ? &stem##_of_32_bytes                                             \
                                 : &stem##_of_16_bytes)
#else
#define OF_WIDEST_VECTOR(stem, most) (&stem##_of_16_bytes)
#endif

// Marks a function whose loops are compiled for each width. All that it calls is taken into it. A
// sanitizer is not ready yet when the choice is made.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) &&                \
    !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define WIDE
#endif
