// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari has some 15 MB of variables and heap, and writes little of it in a VBL. So pages are kept
// from being written until it faults on them, and again once they have rested. Snapshots share
// their copies of a page for as long as that stays the same.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// In snapshots. A fault costs as much as comparing a page dozens of times, so a page that comes
// back is given longer.
enum { FIRST_PATIENCE = 4, MOST_PATIENCE = 1024 };

typedef struct {
    size_t references;
    uint8_t bytes[];
} Copy;

typedef struct {
    uint8_t *bytes;
    Copy *copy; // what it held when last saved or restored; NULL for its original
    bool is_writable;
    int rest, patience;
} Page;

static Region regions[2];
static size_t page_size, capacity;
static volatile size_t count;
// Those that were ever written, in that order, and each as it was before.
static Page *pages;
static uint8_t *originals;
// For each page of the regions: its place in `pages` from 1, or 0.
static uint32_t *numbers;

static bool let_write(Page *page) {
    page->is_writable = true;
    page->rest = 0;
    page->patience = clamp_int(4 * page->patience, FIRST_PATIENCE, MOST_PATIENCE);
    return mprotect(page->bytes, page_size, PROT_READ | PROT_WRITE) == 0;
}

static bool take_fault(uint8_t *bytes) {
    bool is_in_heap = region_has(regions[1], bytes);
    if (!is_in_heap && !region_has(regions[0], bytes))
        return false;
    size_t offset =
        (size_t)(bytes - regions[is_in_heap].bytes) + (is_in_heap ? regions[0].size : 0);
    uint32_t *number = &numbers[offset / page_size];
    if (!*number) {
        memcpy(originals + count * page_size, bytes, page_size);
        pages[count] = (Page){bytes};
        *number = ++count;
    }
    Page *page = &pages[*number - 1];
    return !page->is_writable && let_write(page);
}

static void on_fault(int number, siginfo_t *fault, void *context) {
    (void)context;
    if (fault->si_code == SEGV_ACCERR &&
        take_fault((uint8_t *)fault->si_addr - (uintptr_t)fault->si_addr % page_size))
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static Copy *retain(Copy *copy) {
    if (copy)
        copy->references++;
    return copy;
}

static void release(Copy *copy) {
    if (copy && !--copy->references)
        free(copy);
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
        numbers = reserve(capacity * sizeof *numbers);
    }
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    bool done = pages && originals && numbers && sigaction(SIGSEGV, &action, NULL) == 0 &&
                madvise(originals, count * page_size, MADV_DONTNEED) == 0 &&
                madvise(numbers, capacity * sizeof *numbers, MADV_DONTNEED) == 0;
    for (size_t i = 0; done && i < count; i++)
        release(pages[i].copy);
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

static const uint8_t *bytes_of(const Copy *copy, size_t number) {
    return copy ? copy->bytes : originals + number * page_size;
}

// A page that the snapshot lacks had not been written yet.
static Copy *copy_in(const Buffer *copies, size_t number) {
    return (int)number < BUFFER_COUNT(*copies, Copy *) ? BUFFER_ITEMS(*copies, Copy *)[number]
                                                       : NULL;
}

static bool bring_copy_up_to_date(size_t number) {
    Page *page = &pages[number];
    if (memcmp(page->bytes, bytes_of(page->copy, number), page_size) == 0) {
        page->is_writable =
            ++page->rest < page->patience || mprotect(page->bytes, page_size, PROT_READ) != 0;
        return true;
    }
    release(page->copy);
    if (!(page->copy = malloc(sizeof(Copy) + page_size)))
        return false;
    page->copy->references = 1;
    memcpy(page->copy->bytes, page->bytes, page_size);
    page->rest = 0;
    return true;
}

bool pages_save(Buffer *copies) {
    size_t had = BUFFER_COUNT(*copies, Copy *);
    if (had < count && !buffer_extend(copies, (count - had) * sizeof(Copy *)))
        return false;
    Copy **held = BUFFER_ITEMS(*copies, Copy *);
    for (size_t i = 0; i < count; i++) {
        Copy *old = i < had ? held[i] : NULL;
        if (pages[i].is_writable && !bring_copy_up_to_date(i))
            return false;
        held[i] = pages[i].copy;
        if (held[i] != old) {
            retain(held[i]);
            release(old);
        }
    }
    return true;
}

bool pages_restore(const Buffer *copies) {
    for (size_t i = 0; i < count; i++) {
        Page *page = &pages[i];
        Copy *copy = copy_in(copies, i);
        if (!page->is_writable && page->copy == copy)
            continue;
        if (!page->is_writable && !let_write(page))
            return false;
        memcpy(page->bytes, bytes_of(copy, i), page_size);
        retain(copy);
        release(page->copy);
        page->copy = copy;
    }
    return true;
}

void pages_free(Buffer *copies) {
    EACH(Copy *, copy, *copies) {
        release(*copy);
    }
    buffer_free(copies);
}

uint8_t *pages_find_change(const Buffer *copies, const uint8_t *from, const uint8_t **old) {
    uint8_t *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *before = bytes_of(copy_in(copies, i), i);
        if (memcmp(pages[i].bytes, before, page_size) == 0)
            continue;
        for (size_t at = 0; at < page_size; at++) {
            uint8_t *byte = pages[i].bytes + at;
            if (*byte != before[at] && byte >= from && (!first || byte < first)) {
                first = byte;
                *old = before + at;
            }
        }
    }
    return first;
}
