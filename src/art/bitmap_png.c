// PNG files hold straight alpha and bitmaps premultiplied; a bitmap survives the round trip.
#include "art/bitmap.h"

#include "art/colour.h"
#include "art/decoding.h"
#include "base/file.h"
#include "base/numbers.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    const char *verb, *path;
    ErrorCode code;
    Error *error;
    uint64_t most_pixels;
} Complaint;

static void on_failure(png_structp png, png_const_charp reason) {
    const Complaint *complaint = png_get_error_ptr(png);
    error_set(complaint->error, complaint->code, "cannot %s %s as a PNG: %s", complaint->verb,
              complaint->path, strcmp(reason, "Read Error") == 0 ? "it is cut short" : reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp reason) {
    (void)png;
    (void)reason;
}

// Gamma chunks are ignored: art keeps the levels that its editor showed.
static bool read_pixels(png_structp png, png_infop info, Bitmap *bitmap,
                        const Complaint *complaint) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    int width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!decoding_admits(complaint->path, width, height, complaint->most_pixels, complaint->error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (!bitmap_resize(bitmap, width, height, complaint->error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++)
            png_read_row(png, (png_bytep)bitmap_row(bitmap, y), NULL);
    decoding_premultiply(bitmap);
    return true;
}

static bool try_read(png_structp png, png_infop info, FILE *stream, Bitmap *bitmap) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    return read_pixels(png, info, bitmap, png_get_error_ptr(png));
}

// Closes the stream, which is NULL if it did not open.
static bool read_stream(Bitmap *bitmap, FILE *stream, const char *path, uint64_t most_pixels,
                        Error *error) {
    if (!stream)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    Complaint complaint = {"read", path, ERROR_FORMAT, error, most_pixels};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &complaint, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    bool done = info ? try_read(png, info, stream, bitmap) : error_no_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    if (!done)
        bitmap_free(bitmap);
    return done;
}

bool bitmap_read_png(Bitmap *bitmap, const char *path, Error *error) {
    return read_stream(bitmap, fopen(path, "rbe"), path, UINT64_MAX, error);
}

bool bitmap_decode_png(Bitmap *bitmap, const void *bytes, size_t size, const char *name,
                       uint64_t most_pixels, Error *error) {
    return read_stream(bitmap, fmemopen((void *)bytes, size, "rb"), name, most_pixels, error);
}

static bool needs_alpha(const Bitmap *bitmap) {
    Colour common = ~0u;
    for (int y = 0; y < bitmap->height; y++) {
        const Colour *row = bitmap_row(bitmap, y);
        for (int x = 0; x < bitmap->width; x++)
            common &= row[x];
    }
    return !colour_is_opaque(common);
}

static void pack_rgb(uint8_t *bytes, const Colour *row, int width) {
    for (int x = 0; x < width; x++) {
        Colour colour = row[x];
        *bytes++ = colour >> 16;
        *bytes++ = colour >> 8;
        *bytes++ = colour;
    }
}

static void pack_rgba(uint8_t *bytes, const Colour *row, int width) {
    for (int x = 0; x < width; x++) {
        int alpha = row[x] >> 24;
        for (int shift = 16; shift >= 0; shift -= 8) {
            int level = row[x] >> shift & 0xff;
            bool partial = alpha != 0 && alpha != 255;
            *bytes++ = partial ? min_int((level * 255 + alpha / 2) / alpha, 255) : level;
        }
        *bytes++ = alpha;
    }
}

static void write_pixels(png_structp png, png_infop info, const Bitmap *bitmap, uint8_t *row) {
    bool alpha = needs_alpha(bitmap);
    png_set_IHDR(png, info, bitmap->width, bitmap->height, 8,
                 alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // Enlarged art mostly repeats the row above, which leaves runs of zeros.
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < bitmap->height; y++) {
        (alpha ? pack_rgba : pack_rgb)(row, bitmap_row(bitmap, y), bitmap->width);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static bool try_write(png_structp png, png_infop info, FILE *stream, const Bitmap *bitmap,
                      uint8_t *row) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    write_pixels(png, info, bitmap, row);
    return true;
}

bool bitmap_write_png(const Bitmap *bitmap, const char *path, Error *error) {
    DraftFile draft;
    if (!draft_open(&draft, path, error))
        return false;
    Complaint complaint = {"write", path, ERROR_FILE, error, 0};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &complaint, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc((size_t)bitmap->width * 4);
    bool done =
        info && row ? try_write(png, info, draft.stream, bitmap, row) : error_no_memory(error);
    free(row);
    png_destroy_write_struct(&png, &info);
    if (done)
        return draft_commit(&draft, error);
    draft_discard(&draft);
    return false;
}
