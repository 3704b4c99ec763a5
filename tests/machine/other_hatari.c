// The first symbols of a Hatari 2.4 that was configured with --disable-small-mem, whose RAM is an
// array where Debian's is a pointer.
#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))

// NOLINTBEGIN(readability-identifier-naming): the names are Hatari's
EXPORT void *cpufunctbl[65536];
EXPORT uint8_t regs[0x278], STRam[16 << 20];
// NOLINTEND(readability-identifier-naming)

int main(void) {
    return 0;
}
