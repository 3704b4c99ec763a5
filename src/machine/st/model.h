// Which ST a game runs on, and how it is started there. Recordings and checkpoints keep it.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { ST_USUAL_RAM = 1 << 20, ST_MOST_RAM = 4 << 20 };

#define ST_BOOT_FOLDER "AUTO"

// Zeroed, it is an ST with a colour monitor and two drives, as the first release ran it.
typedef struct {
    bool ste, mono, one_drive;
    bool medium; // the desktop's resolution
    bool shows_borders;
    uint32_t ram_size; // 0 for the usual
    // A program's name on drive C:, which may be in the boot folder. If it is empty, that is
    // GAME.PRG or GAME.TOS, and TOS starts whatever else it finds as well.
    char program[sizeof ST_BOOT_FOLDER "/12345678.123"];
} StModel;

struct json_t;

// From the members that st_kind names.
bool model_from_json(const struct json_t *json, StModel *model, Error *error);
// A new reference, or NULL.
struct json_t *model_to_json(const StModel *model);
// Gives it a name that TOS takes, as near to the file's own as can be.
void model_name_program(StModel *model, const char *file, bool is_in_boot_folder);
bool model_boots_program(const StModel *model);
