// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari stops wherever it calls a library, and the plug-in then runs on a stack of its own. From
// there it can put Hatari back at any place where it has stopped before.
#include "machine/st/plugin/plugin.h"

#include <sys/mman.h>

enum {
    OWN_STACK_SIZE = 8 << 20,
    // Below the frame that stops, for its variables and its call of swapcontext.
    MARGIN = 1024,
};

static ucontext_t ours, hataris;
static uint8_t *stack_top, *stack_bottom;
static Stop last_stop;

bool stack_open(void (*begin)(void), void *top) {
    stack_top = top;
    void *stack = mmap(NULL, OWN_STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED || getcontext(&ours) != 0)
        return false;
    ours.uc_stack = (stack_t){.ss_sp = stack, .ss_size = OWN_STACK_SIZE};
    makecontext(&ours, begin, 0);
    return true;
}

Stop stack_run_hatari(void) {
    swapcontext(&ours, &hataris);
    return last_stop;
}

__attribute__((noinline)) void stack_stop_hatari(Stop stop) {
    last_stop = stop;
    stack_bottom = (uint8_t *)__builtin_frame_address(0) - MARGIN;
    swapcontext(&hataris, &ours);
}

void place_save(Place *place) {
    place->context = hataris;
    place->stack.size = 0;
    if (!buffer_append(&place->stack, stack_bottom, stack_top - stack_bottom)) {
        Error error;
        error_no_memory(&error);
        serve_fail(&error);
    }
}

// A context points into itself, so it works only where it was made.
void place_restore(const Place *place) {
    hataris = place->context;
    stack_bottom = stack_top - place->stack.size;
    memcpy(stack_bottom, place->stack.bytes, place->stack.size);
}
