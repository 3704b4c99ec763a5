// SPDX-License-Identifier: GPL-2.0-or-later
// The disks lie in the mailbox, and Hatari opens them there as files (protocol.h has their names).
// It works on a copy in its heap, which shows what the game has written.
#include "machine/st/plugin/plugin.h"

#include <stdlib.h>

typedef struct {
    int drive, disk;
    bool is_changes; // to a Pasti disk, which Hatari keeps in a file beside it
} DiskFile;

static FILE *loading;
static DiskFile loaded;
// As Hatari has written them when it last ejected each drive's disk.
static struct {
    int disk;
    char *bytes;
    size_t size;
} ejected[DRIVES];

static Disk *disk_numbered(int number) {
    return &mailbox->disks.items[number - 1];
}

static bool parse_path(const char *path, DiskFile *file) {
    size_t at = strlen(DISK_PATH_START);
    if (strncmp(path, DISK_PATH_START, at) != 0 || (path[at] != 'A' && path[at] != 'B'))
        return false;
    char *ending;
    long disk = strtol(path + at + 1, &ending, 10);
    if (disk < 1 || disk > mailbox->disks.count)
        return false;
    *file = (DiskFile){path[at] - 'A', (int)disk, strcmp(ending, ".wd1772") == 0};
    bool is_pasti = disk_numbered(file->disk)->is_pasti;
    return file->is_changes ? is_pasti : strcmp(ending, is_pasti ? ".stx" : ".st") == 0;
}

bool floppies_has_file(const char *path) {
    DiskFile file;
    return parse_path(path, &file) && (!file.is_changes || disk_numbered(file.disk)->changes_size);
}

FILE *floppies_open_file(const char *path, const char *mode) {
    DiskFile file;
    if (!parse_path(path, &file))
        return NULL;
    Disk *disk = disk_numbered(file.disk);
    if (mode[0] == 'r' && file.is_changes)
        return fmemopen(disk->changes, disk->changes_size, "rb");
    if (mode[0] == 'r') {
        loaded = file;
        return loading = fmemopen(disk->bytes, disk->size, "rb");
    }
    if (!file.is_changes)
        return NULL;
    free(ejected[file.drive].bytes);
    ejected[file.drive].disk = file.disk;
    return open_memstream(&ejected[file.drive].bytes, &ejected[file.drive].size);
}

static void bind(DiskFile file, uint8_t *bytes) {
    added.drives[file.drive].disk = file.disk;
    added.drives[file.drive].bytes = bytes;
}

void floppies_note_read(FILE *stream, void *bytes) {
    if (stream == loading)
        bind(loaded, bytes);
    loading = NULL;
}

void floppies_note_state(const char *name, Region bytes) {
    DiskFile file;
    if (!parse_path(name, &file) || !region_has(heap_whole(), bytes.bytes) ||
        bytes.size != disk_numbered(file.disk)->size)
        return;
    memcpy(bytes.bytes, disk_numbered(file.disk)->bytes, bytes.size);
    bind(file, bytes.bytes);
}

bool floppies_has_bytes(const void *bytes) {
    return bytes == added.drives[0].bytes || bytes == added.drives[1].bytes;
}

static bool holds_pasti(int drive) {
    return added.drives[drive].disk && disk_numbered(added.drives[drive].disk)->is_pasti;
}

static bool is_swap(int disk) {
    return disk && disk <= mailbox->disks.count && disk != added.drives[0].disk;
}

bool floppies_can_try(int disk) {
    return !is_swap(disk) || !(holds_pasti(0) || holds_pasti(1));
}

static void change_disk(int drive, int disk) {
    char path[DISK_PATH_SIZE];
    disk_path(path, drive, disk, disk_numbered(disk)->is_pasti);
    console_command("hatari-debug setopt --disk-%c %s", 'a' + drive, path);
}

void floppies_insert(int disk) {
    if (!is_swap(disk))
        return;
    if (floppies_flush())
        serve_file_written();
    if (disk == added.drives[1].disk && added.drives[0].disk)
        change_disk(1, added.drives[0].disk);
    change_disk(0, disk);
}

bool floppies_settle(bool keep) {
    bool any = false;
    for (int drive = 0; drive < DRIVES; drive++) {
        if (!added.drives[drive].disk || holds_pasti(drive))
            continue;
        Disk *disk = disk_numbered(added.drives[drive].disk);
        if (memcmp(disk->bytes, added.drives[drive].bytes, disk->size) == 0)
            continue;
        any = true;
        if (keep)
            memcpy(disk->bytes, added.drives[drive].bytes, disk->size);
    }
    return any;
}

static bool keep_changes(int drive) {
    size_t size = ejected[drive].size;
    Disk *disk = ejected[drive].disk ? disk_numbered(ejected[drive].disk) : NULL;
    if (!disk || size > sizeof disk->changes ||
        (size == disk->changes_size && memcmp(disk->changes, ejected[drive].bytes, size) == 0))
        return false;
    memcpy(disk->changes, ejected[drive].bytes, size);
    disk->changes_size = size;
    return true;
}

bool floppies_flush(void) {
    static Snapshot before;
    if (!holds_pasti(0) && !holds_pasti(1))
        return false;
    snapshot_save(&before);
    ejected[0].disk = ejected[1].disk = 0;
    console_command("hatari-debug setopt --disk-a none --disk-b none");
    snapshot_restore(&before);
    bool any = keep_changes(0);
    return keep_changes(1) || any;
}
