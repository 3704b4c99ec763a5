// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari writes and reads its saved states through zlib, one variable at a time. They go to and
// from the mailbox instead, as they are.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <zlib.h>

enum { MOST_NOTED = 256 };

static struct gzFile_s file;
static enum { DECLINED, FINDING_RAM, WRITING, READING } use;
static size_t position;
static bool has_failed;
static uint8_t *ram;

// Reading a disk back makes Hatari put it in anew, at another angle. So the variables between the
// ST's memory and the first disk, which are the drives', are given their values a second time.
static struct {
    Region variable;
    const uint8_t *value;
} noted[MOST_NOTED];
static int noted_count;
static enum { BEFORE_RAM, AT_ROM, AT_DRIVES, AT_DISKS } progress;
static Region last_read;

void state_decline(void) {
    use = DECLINED;
}

bool state_export(Error *error) {
    use = WRITING;
    position = 0;
    has_failed = false;
    bool done = stack_run_hatari() == STOP_STATE_CLOSED && !has_failed;
    mailbox->state_size = position;
    mailbox->carried = added.carried;
    return done || error_set(error, ERROR_EMULATOR, "Hatari could not save its state");
}

uint8_t *state_find_ram(void) {
    use = FINDING_RAM;
    stack_run_hatari();
    return ram;
}

bool state_import(Error *error) {
    use = READING;
    position = 0;
    console_command("hatari-debug stateload " STATE_PATH);
    if (stack_run_hatari() != STOP_STATE_CLOSED || has_failed || progress != AT_DISKS ||
        position != mailbox->state_size)
        return error_set(error, ERROR_FORMAT, "the saved state is not one of Hatari %s",
                         mailbox->version);
    for (int i = 0; i < noted_count; i++)
        memcpy(noted[i].variable.bytes, noted[i].value, noted[i].variable.size);
    return true;
}

// NULL past the end.
static uint8_t *advance(size_t size) {
    size_t end = use == READING ? mailbox->state_size : sizeof mailbox->state;
    has_failed |= size > end - position;
    if (has_failed)
        return NULL;
    position += size;
    return mailbox->state + position - size;
}

static void follow_reading(Region variable, const uint8_t *value) {
    bool is_name = variable.size == FILENAME_MAX && progress >= AT_DRIVES;
    if (is_name) {
        progress = AT_DISKS;
        floppies_note_state((const char *)variable.bytes, last_read);
    } else if (progress == BEFORE_RAM && variable.bytes == ram) {
        progress = AT_ROM;
    } else if (progress == AT_ROM) {
        progress = AT_DRIVES;
    } else if (progress == AT_DRIVES && noted_count < MOST_NOTED &&
               !region_has(heap_whole(), variable.bytes)) {
        noted[noted_count].variable = variable;
        noted[noted_count++].value = value;
    }
    last_read = variable;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): zlib's are left out

OVERRIDE gzFile gzopen64(const char *path, const char *mode) {
    if (strcmp(path, STATE_PATH) != 0)
        return NULL;
    if (mode[0] == 'w')
        stack_stop_hatari(STOP_STATE_OPENED);
    return use == DECLINED ? NULL : &file;
}

OVERRIDE int gzread(gzFile from, void *bytes, unsigned size) {
    (void)from;
    const uint8_t *value = advance(size);
    if (!value)
        return -1;
    memcpy(bytes, value, size);
    if (size == FILENAME_MAX)
        ((char *)bytes)[size - 1] = 0;
    follow_reading((Region){bytes, size}, value);
    return (int)size;
}

// Hatari writes each array for a path whole, by one call. After the path, it has whatever was in
// that memory before, such as the names in a folder. Those of its settings that we do not give
// begin as the current folder. A state is to be shared, so it keeps only paths that are ours, and
// no disk.
static size_t size_to_keep(const char *bytes, size_t size) {
    if (floppies_has_bytes(bytes))
        return 0;
    bool is_ours = size >= sizeof CHILD_HOME_PATH && size <= FILENAME_MAX &&
                   memcmp(bytes, CHILD_HOME_PATH "/", sizeof CHILD_HOME_PATH) == 0;
    if (!is_ours && size != FILENAME_MAX)
        return size;
    return is_ours || bytes[0] != '/' ? strnlen(bytes, size) : 0;
}

OVERRIDE int gzwrite(gzFile to, const void *bytes, unsigned size) {
    (void)to;
    if (use == FINDING_RAM) {
        ram = !ram && size == guest.ram_size ? (uint8_t *)bytes : ram;
        return (int)size;
    }
    uint8_t *value = advance(size);
    if (!value)
        return 0;
    size_t kept = size_to_keep(bytes, size);
    memset(mempcpy(value, bytes, kept), 0, size - kept);
    return (int)size;
}

// Hatari only ever skips forward, as it reads.
OVERRIDE z_off64_t gzseek64(gzFile in, z_off64_t offset, int whence) {
    (void)in;
    return whence == SEEK_CUR && advance(offset) ? (z_off64_t)position : -1;
}

OVERRIDE int gzclose(gzFile closed) {
    (void)closed;
    stack_stop_hatari(STOP_STATE_CLOSED);
    return Z_OK;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
