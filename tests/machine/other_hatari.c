// Stands in for a Hatari of the version VERSION, which does FAULT before it has started an ST.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    fputs("Hatari v" VERSION "\n", stderr);
    FAULT();
    return 0;
}
