#include "machine/kinds.h"

#include "base/file.h"
#include "base/numbers.h"
#include "machine/gameboy/gameboy.h"
#include "machine/libretro/libretro.h"
#include "machine/st/st.h"

#include <string.h>

const MachineKind *const machine_kinds[MACHINE_KIND_COUNT] = {&st_kind, &gameboy_kind,
                                                              &libretro_kind};

const ControlSet *control_set_at(int number) {
    for (int i = 0; i < MACHINE_KIND_COUNT; i++)
        for (int set = 0; set < COUNT_OF(machine_kinds[i]->controls); set++)
            if (machine_kinds[i]->controls[set].id && number-- == 0)
                return &machine_kinds[i]->controls[set];
    return NULL;
}

const MachineKind *machine_kind_of_cores(void) {
    return &libretro_kind;
}

const MachineKind *machine_kind_of_file(const char *name) {
    for (int i = 0; i < MACHINE_KIND_COUNT; i++)
        if (path_ends_with_any(name, machine_kinds[i]->programs) ||
            path_ends_with_any(name, machine_kinds[i]->disks) ||
            path_ends_with_any(name, machine_kinds[i]->cartridges))
            return machine_kinds[i];
    return NULL;
}

const char *core_chosen_for(const GameFile *game, const CoreChoice *choice) {
    const char *ending;
    const json_t *core;
    json_object_foreach((json_t *)choice->by_ending, ending, core) {
        if (!choice->named && path_ends_with_any(game->name, ending))
            return json_string_value(core);
    }
    return choice->named;
}

const MachineKind *machine_kind_for(const GameFile *game, const CoreChoice *choice) {
    const MachineKind *cores = machine_kind_of_cores(), *listed = machine_kind_of_file(game->name);
    if (core_chosen_for(game, choice))
        return cores;
    if (game->is_whole_archive)
        return NULL;
    return listed ? listed : cores->takes_file(game->name) ? cores : NULL;
}

const MachineKind *machine_kind_of_recording(const json_t *about) {
    const char *stored = json_text_at(about, "host");
    for (int i = 0; stored && i < MACHINE_KIND_COUNT; i++)
        if (strcmp(stored, machine_kinds[i]->stored) == 0)
            return machine_kinds[i];
    return NULL;
}
