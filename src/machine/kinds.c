#include "machine/kinds.h"

#include "base/file.h"
#include "machine/gameboy/gameboy.h"
#include "machine/st/st.h"

#include <string.h>

const MachineKind *const machine_kinds[MACHINE_KIND_COUNT] = {&st_kind, &gameboy_kind};

const MachineKind *machine_kind_of_file(const char *name) {
    for (int i = 0; i < MACHINE_KIND_COUNT; i++)
        if (path_ends_with_any(name, machine_kinds[i]->programs) ||
            path_ends_with_any(name, machine_kinds[i]->disks) ||
            path_ends_with_any(name, machine_kinds[i]->cartridges))
            return machine_kinds[i];
    return NULL;
}

const MachineKind *machine_kind_of_recording(const json_t *about) {
    const char *stored = json_text_at(about, "host");
    for (int i = 0; stored && i < MACHINE_KIND_COUNT; i++)
        if (strcmp(stored, machine_kinds[i]->stored) == 0)
            return machine_kinds[i];
    return NULL;
}
