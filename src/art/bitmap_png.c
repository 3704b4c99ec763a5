// PNG files hold straight alpha and bitmaps premultiplied; a bitmap survives the round trip.
#include "art/bitmap.h"

#include "art/colour.h"
#include "art/decoding.h"
#include "base/numbers.h"

#include <endian.h>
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

static bool read_pixels(png_structp png, png_infop info, Bitmap *bitmap,
                        const Complaint *complaint) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    int width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!decoding_admits(complaint->path, width, height, complaint->most_pixels, complaint->error))
        return false;
    double gamma = 0;
    if (!png_get_valid(png, info, PNG_INFO_sRGB | PNG_INFO_iCCP))
        png_get_gAMA(png, info, &gamma);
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
    decoding_premultiply(bitmap, gamma);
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

// A private chunk before the last. By its name, an editor that changes the picture must drop it.
static void seal_png(Buffer *ending, uint64_t hash) {
    static const char last_chunk[] = "\0\0\0\0IEND\xae\x42\x60\x82";
    char chunk[32];
    int size = snprintf(chunk, sizeof chunk, "buRN" SEAL_FORMAT, hash);
    uint32_t length = htobe32(size - 4), check = htobe32(crc32(0, (const Bytef *)chunk, size));
    buffer_append(ending, &length, sizeof length);
    buffer_append(ending, chunk, size);
    buffer_append(ending, &check, sizeof check);
    buffer_append(ending, last_chunk, sizeof last_chunk - 1);
}

const OutputKind picture_kind = {"not a picture that Burnish wrote, or has been edited",
                                 .seal = seal_png, .sealed_over = 12, .is_one_of_many = true};

bool bitmap_print_png(const Bitmap *bitmap, FILE *stream, const char *name, Error *error) {
    Complaint complaint = {"write", name, ERROR_FILE, error, 0};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &complaint, on_failure, on_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc((size_t)bitmap->width * 4);
    bool done = info && row ? try_write(png, info, stream, bitmap, row) : error_no_memory(error);
    if (!done && ferror(stream))
        error_set(error, ERROR_FILE, "cannot write %s: %m", name);
    free(row);
    png_destroy_write_struct(&png, &info);
    return done;
}

bool bitmap_write_png(const Bitmap *bitmap, const char *path, Error *error) {
    Output output;
    if (!output_open(&output, path, &picture_kind, error))
        return false;
    if (bitmap_print_png(bitmap, output.stream, path, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}
