// SPDX-License-Identifier: GPL-2.0-or-later
// Hatari would allocate and free a disk's memory at each swap, which no snapshot could take back.
// So its drives are pointed at working copies of ours, which last.
#include "machine/st/plugin/plugin.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

enum { DRIVES = 2, RAW_IMAGE = 1, INSERTING = 1, EJECTING = 2, TRANSITION_VBLS = 18 };

// Hatari's EMULATION_DRIVE.
typedef struct {
    int image_type;
    uint8_t *sectors;
    char name[FILENAME_MAX]; // we keep the disk's number here, so that saved states have it
    int size;
    bool inserted, changed, may_save;
    struct {
        int state, vbl;
    } transitions[2];
} Drive;

static struct {
    Drive *drives;
    int *vbls;
    void (*eject)(int drive);
    void (*insert)(int drive);
} hatari;

static Disks *disks;
static uint8_t working[MOST_DISKS][ST_LARGEST_DISK];

bool floppies_bind(Disks *given, Error *error) {
    const Symbol symbols[] = {{"EmulationDrives", &hatari.drives, sizeof(Drive[DRIVES])},
                              {"nVBLs", &hatari.vbls},
                              {"FDC_EjectFloppy", &hatari.eject},
                              {"FDC_InsertFloppy", &hatari.insert}};
    disks = given;
    for (int i = 0; i < disks->count; i++)
        memcpy(working[i], disks->sectors[i], disks->sizes[i]);
    return st_look_up(symbols, COUNT_OF(symbols), error);
}

// From 1; 0 for none.
static int disk_in(int drive) {
    return clamp_int(hatari.drives[drive].name[0], 0, disks->count);
}

static void point_at(int drive, int disk) {
    hatari.drives[drive].image_type = RAW_IMAGE;
    hatari.drives[drive].sectors = working[disk - 1];
    hatari.drives[drive].name[0] = (char)disk;
    hatari.drives[drive].size = disks->sizes[disk - 1];
    hatari.drives[drive].inserted = true;
}

void floppies_start(void) {
    for (int drive = 0; drive < min_int(disks->count, disks->one_drive ? 1 : DRIVES); drive++) {
        point_at(drive, drive + 1);
        hatari.insert(drive);
    }
}

void floppies_hide(void) {
    for (int drive = 0; drive < DRIVES; drive++) {
        hatari.drives[drive].inserted = false;
        hatari.drives[drive].sectors = NULL;
    }
}

void floppies_show(void) {
    for (int drive = 0; drive < DRIVES; drive++)
        if (disk_in(drive))
            point_at(drive, disk_in(drive));
}

// TOS notices a swap by the write-protect sensor, which a disk covers on its way out.
static void change_disk(int drive, int disk) {
    hatari.eject(drive);
    point_at(drive, disk);
    for (int i = 0; i < 2; i++) {
        hatari.drives[drive].transitions[i].state = i ? INSERTING : EJECTING;
        hatari.drives[drive].transitions[i].vbl = *hatari.vbls + i * TRANSITION_VBLS;
    }
    hatari.insert(drive);
}

void floppies_insert(int disk) {
    int old = disk_in(0);
    if (!disk || disk > disks->count || disk == old)
        return;
    if (disk == disk_in(1))
        change_disk(1, old);
    change_disk(0, disk);
}

bool floppies_settle(bool keep) {
    bool any = false;
    for (int drive = 0; drive < DRIVES; drive++) {
        int at = disk_in(drive) - 1;
        if (at < 0 || !hatari.drives[drive].changed)
            continue;
        any = true;
        hatari.drives[drive].changed = false;
        memcpy(keep ? disks->sectors[at] : working[at], keep ? working[at] : disks->sectors[at],
               disks->sizes[at]);
    }
    return any;
}
