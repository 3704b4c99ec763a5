// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari has some 15 MB of variables and heap, and writes about a tenth. So they are kept from
// being written, and each page is let go, and remembered as it was, when Hatari first faults on it.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static Region regions[2];
static size_t page_size, capacity;
static volatile size_t count;
// In the order in which they were first written.
static uint8_t **pages, *originals;

static void let_page_go(int number, siginfo_t *fault, void *context) {
    (void)context;
    uint8_t *page = (uint8_t *)fault->si_addr - (uintptr_t)fault->si_addr % page_size;
    bool is_watched = fault->si_code == SEGV_ACCERR && count < capacity &&
                      (region_has(regions[0], page) || region_has(regions[1], page));
    if (!is_watched || mprotect(page, page_size, PROT_READ | PROT_WRITE) != 0) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    memcpy(originals + count * page_size, page, page_size);
    pages[count++] = page;
}

static void *reserve(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

bool pages_watch(void) {
    if (!pages) {
        page_size = sysconf(_SC_PAGESIZE);
        regions[0] = executable_data();
        regions[1] = heap_whole();
        capacity = (regions[0].size + regions[1].size) / page_size;
        pages = reserve(capacity * sizeof *pages);
        originals = reserve(capacity * page_size);
    }
    struct sigaction action = {.sa_sigaction = let_page_go, .sa_flags = SA_SIGINFO};
    bool done = pages && originals && sigaction(SIGSEGV, &action, NULL) == 0 &&
                madvise(originals, count * page_size, MADV_DONTNEED) == 0;
    count = 0;
    for (int i = 0; done && i < COUNT_OF(regions); i++)
        done = mprotect(regions[i].bytes, regions[i].size, PROT_READ) == 0;
    return done;
}

void pages_touch(void *bytes, size_t size) {
    volatile uint8_t *first = bytes;
    for (size_t at = 0; page_size && at < size;
         at += page_size - (uintptr_t)(first + at) % page_size)
        first[at] = first[at];
}

void pages_save(Buffer *copy) {
    uint8_t *next = buffer_extend(copy, count * page_size);
    for (size_t i = 0; next && i < count; i++)
        next = mempcpy(next, pages[i], page_size);
}

// A page that the copy lacks had not been written yet.
static const uint8_t *page_in(const Buffer *copy, size_t number) {
    return (number * page_size < copy->size ? copy->bytes : originals) + number * page_size;
}

void pages_restore(const Buffer *copy) {
    for (size_t i = 0; i < count; i++)
        memcpy(pages[i], page_in(copy, i), page_size);
}

uint8_t *pages_find_change(const Buffer *copy, const uint8_t *from, const uint8_t **old) {
    uint8_t *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *before = page_in(copy, i);
        if (memcmp(pages[i], before, page_size) == 0)
            continue;
        for (size_t at = 0; at < page_size; at++) {
            uint8_t *byte = pages[i] + at;
            if (*byte != before[at] && byte >= from && (!first || byte < first)) {
                first = byte;
                *old = before + at;
            }
        }
    }
    return first;
}
