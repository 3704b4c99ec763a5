// Changes the disk in a core's drive.
#include "machine/libretro/host/host.h"

#include <stdio.h>

enum { VBLS_WITHOUT_DISK = 25 }; // so that the game can notice

static struct retro_disk_control_callback drive;
static unsigned places[MOST_DISKS]; // in the core's list; 0 for a later disk that is not there yet

void disks_set_control(const struct retro_disk_control_callback *control) {
    drive = *control;
}

static bool add_disk(int disk) {
    struct retro_game_info file;
    if (!drive.add_image_index || !drive.replace_image_index || !core_read_file(disk, &file) ||
        !drive.add_image_index())
        return false;
    unsigned place = drive.get_num_images() - 1;
    places[disk] = drive.replace_image_index(place, &file) ? place : 0;
    return places[disk];
}

static void change_to(int disk) {
    bool is_open =
        drive.set_eject_state && (drive.get_eject_state() || drive.set_eject_state(true));
    carried.vbls_until_insertion = is_open ? VBLS_WITHOUT_DISK : 0;
    if (is_open && (!disk || places[disk] || add_disk(disk)) && drive.set_image_index(places[disk]))
        carried.disk = disk;
    else
        snprintf(turn->message, sizeof turn->message, "it cannot change to disk %d", disk + 1);
}

void disks_follow(int disk) {
    if (disk && disk - 1 != carried.disk && disk != carried.held.disk)
        change_to(disk - 1);
    else if (carried.vbls_until_insertion > 0 && !--carried.vbls_until_insertion &&
             drive.set_eject_state)
        drive.set_eject_state(false);
}

void disks_restore(void) {
    int wait = carried.vbls_until_insertion;
    if (carried.disk || wait)
        change_to(carried.disk);
    if (carried.vbls_until_insertion && !wait)
        drive.set_eject_state(false);
    carried.vbls_until_insertion = wait;
}
