// The .info file that describes a core, so that it need not be loaded to be known.
#pragma once

#include "machine/libretro/core_folders.h"

// Its text; empty for a core that has none.
typedef Buffer CoreInfo;

CoreInfo core_info_read(const char *core_file);
void core_info_free(CoreInfo *info);
// The folder that has most of the core's BIOS files, or else Burnish's own.
bool core_info_system_folder(const CoreInfo *info, char folder[PATH_MAX], Error *error);
// The names of those that the folder lacks.
Phrase core_info_absent_firmware(const CoreInfo *info, const char *folder, bool with_optional);
