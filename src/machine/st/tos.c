#include "machine/st/tos.h"

#include "base/file.h"

enum { SMALLEST_TOS = 192 << 10, LARGEST_TOS = 1024 << 10, FIRST_THAT_STARTS_PROGRAMS = 0x104 };

bool tos_read(Tos *tos, const char *path, Error *error) {
    Buffer rom = {0};
    if (!file_read(path, LARGEST_TOS, &rom, error))
        return error_set(error, ERROR_MISSING, "no TOS: %s", error->message);
    // A ROM starts with a short branch over its header, which has its version and its address.
    const uint8_t *header = rom.bytes;
    bool valid = rom.size >= SMALLEST_TOS && header[0] == 0x60 && !header[8] &&
                 (header[9] == 0xfc || header[9] == 0xe0) && !header[10] && !header[11];
    int version = valid ? header[2] << 8 | header[3] : 0;
    *tos = (Tos){path, version, valid && (header[9] == 0xfc || version <= 0x104),
                 version == 0x106 || version == 0x162};
    buffer_free(&rom);
    if (!valid)
        return error_set(error, ERROR_FORMAT, "%s is not a TOS ROM image", path);
    return version <= 0x206 ||
           error_set(
               error, ERROR_MISSING,
               "%s is TOS %x.%02x, for the %s; an ST or STE needs TOS 1.00 to 2.06, or EmuTOS",
               path, version >> 8, version & 0xff, version >> 8 == 3 ? "TT" : "Falcon");
}

bool tos_check(const Tos *tos, const StModel *model, bool runs_program, Error *error) {
    if (model->ste && tos->needs_st)
        return error_set(error, ERROR_MISSING,
                         "%s is a TOS for the ST alone; an STE needs TOS 1.06 or later, or an "
                         "EmuTOS of 256k or more",
                         tos->path);
    return tos->version >= FIRST_THAT_STARTS_PROGRAMS || !(runs_program || model->medium) ||
           error_set(error, ERROR_MISSING,
                     "%s is TOS %x.%02x, under which Hatari %s; that needs TOS 1.04 or later, or "
                     "EmuTOS",
                     tos->path, tos->version >> 8, tos->version & 0xff,
                     runs_program ? "starts disks but no program" : "cannot choose the resolution");
}
