// Marks a function whose loops are also compiled for wider vectors, of which the processor's widest
// are chosen as the program starts. All that it calls is taken into it. The results are the same.
#pragma once

// A sanitizer is not ready yet when that choice is made.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__) &&                \
    !defined(__SANITIZE_THREAD__)
#define WIDE __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define WIDE
#endif
