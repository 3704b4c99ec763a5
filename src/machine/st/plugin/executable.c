// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari's program, as it lies in memory.
#include "machine/st/plugin/plugin.h"

#include <ctype.h>
#include <link.h>
#include <unistd.h>

enum { OLDEST_MAJOR = 2, OLDEST_MINOR = 4 };

static Region code, data;
static const char *version;

static void look_for_version(Region segment) {
    static const char mark[] = "Hatari v";
    const uint8_t *end = segment.bytes + segment.size - 1;
    for (const uint8_t *at = segment.bytes;
         !version && (at = memmem(at, end - at, mark, strlen(mark))); at++)
        if (isdigit(at[strlen(mark)]))
            version = (const char *)at + strlen(mark);
}

// The program is the first that the loader lists. Its text comes last, and is the likeliest place.
static int read_segments(struct dl_phdr_info *program, size_t size, void *context) {
    (void)size, (void)context;
    uintptr_t page = sysconf(_SC_PAGESIZE), start = UINTPTR_MAX, end = 0, constant_end = 0;
    for (int i = program->dlpi_phnum; i--;) {
        const ElfW(Phdr) *header = &program->dlpi_phdr[i];
        uintptr_t address = program->dlpi_addr + header->p_vaddr;
        Region segment = {(uint8_t *)address, header->p_memsz}; // NOLINT(performance-no-int-to-ptr)
        if (header->p_type == PT_GNU_RELRO)
            constant_end = address + segment.size;
        if (header->p_type != PT_LOAD || !segment.size)
            continue;
        if (header->p_flags & PF_X)
            code = segment;
        if (header->p_flags & PF_W) {
            start = address;
            end = end ? end : address + segment.size;
        } else {
            look_for_version(segment);
        }
    }
    start = (constant_end > start ? constant_end : start) / page * page;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    data = (Region){(uint8_t *)start, (end + page - 1) / page * page - start};
    return 1;
}

bool executable_open(Error *error) {
    dl_iterate_phdr(read_segments, NULL);
    if (!version)
        return error_set(error, ERROR_EMULATOR,
                         "%s is not Hatari's own program; if it is a script that starts Hatari, "
                         "name the program itself in BURNISH_HATARI",
                         mailbox->hatari);
    char *after;
    long major = strtol(version, &after, 10), minor = *after ? strtol(after + 1, NULL, 10) : 0;
    snprintf(mailbox->version, sizeof mailbox->version, "%.*s", (int)strspn(version, "0123456789."),
             version);
    return major > OLDEST_MAJOR || (major == OLDEST_MAJOR && minor >= OLDEST_MINOR) ||
           error_set(error, ERROR_EMULATOR, "Hatari %s is too old: Burnish needs %d.%d or later",
                     mailbox->version, OLDEST_MAJOR, OLDEST_MINOR);
}

bool executable_has_code(const void *address) {
    return region_has(code, address);
}

Region executable_data(void) {
    return data;
}
