#include "machine/game_part.h"

#include "base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum { MOST_ENTRIES = 4096, MOST_UNPACKED = 64 << 20 };

// This leaves out every name that would lead out of a folder, too.
static bool is_hidden(const char *name) {
    return name[0] == '.' || strstr(name, "/.") || strncmp(name, "__MACOSX/", 9) == 0;
}

static void lower_case(char lower[PATH_MAX], const char *name) {
    while ((*lower++ = (char)tolower((unsigned char)*name++)))
        continue;
}

// "Disk 2" comes before "disk 10".
static int by_name(const void *a, const void *b) {
    char first[PATH_MAX], second[PATH_MAX];
    lower_case(first, ((const GamePart *)a)->name);
    lower_case(second, ((const GamePart *)b)->name);
    return strverscmp(first, second);
}

static bool unpack(zip_t *zip, const zip_stat_t *entry, GamePart *part, const char *path,
                   Error *error) {
    // Only a read past the end has the checksum tested.
    if (!buffer_extend(&part->contents, entry->size + 1))
        return error_no_memory(error);
    part->contents.size--;
    zip_file_t *file = zip_fopen_index(zip, entry->index, 0);
    if (!file)
        return error_set(error, ERROR_FORMAT, "cannot unpack %s from %s: %s", part->name, path,
                         zip_strerror(zip));
    bool whole = zip_fread(file, part->contents.bytes, entry->size) == (zip_int64_t)entry->size &&
                 zip_fread(file, part->contents.bytes + entry->size, 1) == 0;
    zip_fclose(file);
    return whole ||
           error_set(error, ERROR_FORMAT, "%s is damaged: %s does not unpack", path, part->name);
}

static bool unpack_all(zip_t *zip, Buffer *parts, const char *path, Error *error) {
    zip_int64_t count = zip_get_num_entries(zip, 0);
    size_t room = MOST_UNPACKED;
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(zip, i, 0, &entry) != 0 || strlen(entry.name) >= PATH_MAX)
            return error_set(error, ERROR_FORMAT, "%s is damaged: a name makes no sense", path);
        if (count > MOST_ENTRIES || entry.size > room)
            return error_set(error, ERROR_LIMIT,
                             "%s holds more than the limit of %d files or %d MiB", path,
                             MOST_ENTRIES, MOST_UNPACKED >> 20);
        room -= entry.size;
        GamePart part = {0};
        path_tidy(part.name, entry.name);
        if (!*part.name || strchr("/\\", entry.name[strlen(entry.name) - 1]) ||
            is_hidden(part.name))
            continue;
        if (!unpack(zip, &entry, &part, path, error) ||
            !(buffer_append(parts, &part, sizeof part) || error_no_memory(error))) {
            buffer_free(&part.contents);
            return false;
        }
    }
    return true;
}

bool game_parts_unzip(Buffer *parts, const Buffer *archive, const char *path, Error *error) {
    zip_error_t fault;
    zip_error_init(&fault);
    zip_source_t *source = zip_source_buffer_create(archive->bytes, archive->size, 0, &fault);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &fault) : NULL;
    bool done =
        zip ? unpack_all(zip, parts, path, error)
            : error_set(error, ERROR_FORMAT, "%s is damaged: %s", path, zip_error_strerror(&fault));
    if (zip)
        zip_discard(zip);
    else
        zip_source_free(source);
    zip_error_fini(&fault);
    if (parts->size)
        qsort(parts->bytes, BUFFER_COUNT(*parts, GamePart), sizeof(GamePart), by_name);
    return done;
}

void game_parts_free(Buffer *parts) {
    for (int i = 0; i < BUFFER_COUNT(*parts, GamePart); i++)
        buffer_free(&BUFFER_ITEMS(*parts, GamePart)[i].contents);
    buffer_free(parts);
}
