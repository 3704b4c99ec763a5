// Changes a checkpoint as a stranger, or another release, might have made it.
//
//     forge IN head JSON >OUT    sets those members of its head; null stays null
//     forge IN drive FOLDER >OUT has Hatari's state name that folder as drive C:
//     forge IN show              prints its head, and then Hatari's state unpacked
#include "base/gzip.h"
#include "game/checkpoint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { LARGEST_STATE = 32 << 20 };

static uint8_t state[LARGEST_STATE];

// Unpacks Hatari's own file, which comes last, and cuts it off. The first release used gzip.
static size_t take_state(Buffer *machine) {
    uint8_t *end = machine->bytes + machine->size;
    uint8_t *start = memmem(machine->bytes, machine->size, "}\x28\xb5\x2f\xfd", 5);
    if (start++) {
        size_t size = ZSTD_decompress(state, sizeof state, start, end - start);
        machine->size = start - machine->bytes;
        return ZSTD_isError(size) ? 0 : size;
    }
    Buffer old = {0};
    start = memmem(machine->bytes, machine->size, "}\x1f\x8b\x08", 4);
    size_t size =
        start && gzip_unpack(start + 1, end - start - 1, sizeof state, &old) ? old.size : 0;
    if (size)
        memcpy(state, old.bytes, size);
    buffer_free(&old);
    return size;
}

static void put_state(Buffer *machine, size_t size) {
    size_t packed = ZSTD_compress(buffer_extend(machine, size), size, state, size, 1);
    machine->size -= size - packed;
}

static int move_drive(size_t size, const char *folder) {
    static const char drive[] = "/proc/self/fd/6/drive";
    int count = 0;
    for (char *at = (char *)state;
         (at = memmem(at, (char *)state + size - at, drive, strlen(drive))); at++, count++)
        snprintf(at, FILENAME_MAX, "%s%s", folder, at[strlen(drive)] ? "/" : "");
    return count;
}

static bool forge(Checkpoint *checkpoint, const char *verb, const char *argument) {
    if (strcmp(verb, "head") == 0)
        return json_object_update_new(checkpoint->about, json_loads(argument, 0, NULL)) == 0;
    size_t size = take_state(&checkpoint->state);
    if (strcmp(verb, "show") == 0)
        return json_dumpf(checkpoint->about, stdout, 0) == 0 && fwrite(state, size, 1, stdout) == 1;
    if (!move_drive(size, argument))
        return false;
    put_state(&checkpoint->state, size);
    return true;
}

int main(int argc, char **argv) {
    Checkpoint checkpoint = {0};
    Buffer file = {0};
    Error error = {ERROR_USAGE, "cannot do that"};
    bool done = argc >= 3 && checkpoint_read(&checkpoint, argv[1], &error) &&
                forge(&checkpoint, argv[2], argc > 3 ? argv[3] : "") &&
                (argc == 3 || (checkpoint_pack(&checkpoint, &file, &error) &&
                               fwrite(file.bytes, file.size, 1, stdout) == 1));
    if (!done)
        fprintf(stderr, "forge: %s\n", error.message);
    buffer_free(&file);
    checkpoint_free(&checkpoint);
    return !done;
}
