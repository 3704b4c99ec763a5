// What libzstd, libzip and libpng do on the desktop. The page unpacks, and stb decodes PNG files:
// a browser's own decoder cannot be waited for, and would change the colours of clear pixels.
#include "art/decoding.h"
#include "core/page.h"
#include "pack/archive.h"
#include "record/unpack.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

void *core_extend(Buffer *buffer, size_t size) {
    return buffer_extend(buffer, size);
}

void unpacker_free(Unpacker *kept) {
    (void)kept;
}

bool unpack_frame(Unpacker **kept, const uint8_t *packed, size_t size, size_t limit,
                  Buffer *entries) {
    (void)kept;
    entries->size = 0;
    return page_unpack(packed, size, limit, entries);
}

// The page holds one pack, so all archives are the same.
Archive *archive_open(const char *path, Error *error) {
    (void)path;
    Archive *archive = malloc(1);
    if (!archive)
        error_no_memory(error);
    return archive;
}

void archive_close(Archive *archive) {
    free(archive);
}

bool archive_read(Archive *archive, const char *name, size_t limit, Buffer *contents,
                  Error *error) {
    (void)archive;
    int size = page_size_in_pack(name);
    if (size < 0)
        return error_set(error, ERROR_FILE, "cannot read %s: there is no such file", name);
    if ((size_t)size > limit)
        return error_set(error, ERROR_LIMIT, "%s is larger than the limit of %zu KiB", name,
                         limit >> 10);
    uint8_t *bytes = buffer_extend(contents, size + 1);
    if (!bytes)
        return error_no_memory(error);
    page_read_from_pack(name, bytes);
    bytes[--contents->size] = 0;
    return true;
}

// Dropped files never change.
uint64_t archive_stamp(const Archive *archive, const char *name) {
    (void)archive;
    (void)name;
    return 1;
}

static uint32_t big_endian_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// stb passes over it.
static double gamma_of(const uint8_t *file, size_t size) {
    enum { SIGNATURE = 8, AROUND_CHUNK = 12 };
    double gamma = 0;
    for (uint64_t at = SIGNATURE; at + AROUND_CHUNK <= size;
         at += AROUND_CHUNK + (uint64_t)big_endian_at(file + at)) {
        const uint8_t *tag = file + at + 4;
        if (memcmp(tag, "sRGB", 4) == 0 || memcmp(tag, "iCCP", 4) == 0)
            return 0;
        if (memcmp(tag, "gAMA", 4) == 0)
            gamma = big_endian_at(tag + 4) / 1e5;
    }
    return gamma;
}

bool bitmap_decode_png(Bitmap *bitmap, const void *bytes, size_t size, const char *name,
                       uint64_t most_pixels, Error *error) {
    int width, height;
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        if (!decoding_admits(name, width, height, most_pixels, error))
            return false;
        bitmap->pixels = (Colour *)stbi_load_from_memory(bytes, (int)size, &width, &height, NULL,
                                                         STBI_rgb_alpha);
    }
    if (!bitmap->pixels)
        return error_set(error, ERROR_FORMAT, "cannot read %s as a PNG: %s", name,
                         stbi_failure_reason());
    *bitmap = (Bitmap){bitmap->pixels, width, height, width};
    decoding_premultiply(bitmap, gamma_of(bytes, size));
    return true;
}
