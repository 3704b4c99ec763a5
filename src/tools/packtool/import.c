#include "tools/packtool/import.h"

#include "tools/packtool/page_paint.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

enum {
    ALPHA_NOISE = 7, // neural models miss opaque and clear by a few levels
    LARGEST_SHEET = 1 << 30,
};

bool scale_fits_a_pack(const Catalogue *catalogue, int scale, Error *error) {
    uint64_t bytes = 0;
    EACH(View *, view, catalogue->views) {
        const Piece *piece = (*view)->piece;
        bytes += sizeof(Colour) * piece->image->width * piece->image->height *
                 (piece->finished ? 1 : scale * scale);
    }
    return bytes <= PACK_MAX_BYTES ||
           error_set(error, ERROR_LIMIT, "at %dx the art is past a pack's limit of 2 GiB, decoded",
                     scale);
}

static Colour repair_alpha(Colour colour) {
    uint32_t alpha = colour >> 24;
    if (alpha <= ALPHA_NOISE)
        return 0;
    if (alpha == 255 || alpha < 255 - ALPHA_NOISE)
        return colour;
    Colour solid = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8)
        solid |= ((colour >> shift & 0xff) * 255 + alpha / 2) / alpha << shift;
    return solid;
}

// Returns whether all of it is opaque afterwards.
static bool repair_sheet(const Bitmap *sheet) {
    Colour common = ~0u;
    for (int y = 0; y < sheet->height; y++)
        for (Colour *at = bitmap_row(sheet, y), *end = at + sheet->width; at < end; at++)
            common &= *at = repair_alpha(*at);
    return common >> 24 == 255;
}

// 0 unless it is one whole number for both axes.
static int scale_of(const Page *page, const Bitmap *sheet) {
    int scale = sheet->width / page->width;
    return sheet->width == page->width * scale && sheet->height == page->height * scale ? scale : 0;
}

static bool cut_sheet(const Catalogue *catalogue, Page *page, const Bitmap *sheet, const char *name,
                      Error *error) {
    int scale = scale_of(page, sheet);
    if (!scale)
        return error_set(error, ERROR_FORMAT,
                         "%s is %d by %d, which is not %d by %d times one whole number", name,
                         sheet->width, sheet->height, page->width, page->height);
    if (scale > PACK_MAX_SCALE)
        return error_set(error, ERROR_LIMIT, "%s is at %dx, past the limit of %dx", name, scale,
                         PACK_MAX_SCALE);
    if (!scale_fits_a_pack(catalogue, scale, error))
        return false;
    bool opaque = repair_sheet(sheet);
    EACH(Slot, slot, page->slots) {
        if (!slot->supplies)
            continue;
        if (opaque && !slot->piece->image->opaque)
            return error_set(error, ERROR_FORMAT, "%s has lost its transparency", name);
        Box box = slot_box(slot);
        Bitmap part = bitmap_part(
            sheet, (Box){box.left * scale, box.top * scale, box.right * scale, box.bottom * scale});
        if (!bitmap_resize(&slot->view->art, part.width, part.height, error))
            return false;
        bitmap_copy(&part, &slot->view->art);
    }
    return !page->picture || bitmap_duplicate(&page->art, sheet, error);
}

bool import_sheet(const Catalogue *catalogue, Page *page, const char *path, const char *name,
                  Error *error) {
    Buffer file = {0};
    Bitmap sheet = {0};
    size_t most_pixels = (size_t)page->width * page->height * PACK_MAX_SCALE * PACK_MAX_SCALE;
    bool done = file_read(path, LARGEST_SHEET, &file, error) &&
                bitmap_decode_png(&sheet, file.bytes, file.size, name, most_pixels, error) &&
                cut_sheet(catalogue, page, &sheet, name, error);
    buffer_free(&file);
    bitmap_free(&sheet);
    return done;
}

// Upscalers add to a name, as in "sprites-001_out.png".
static Page *page_named_in(const Catalogue *catalogue, const char *file) {
    EACH(Page, page, catalogue->pages) {
        const char *found = strcasestr(file, page->name);
        if (found && !isdigit((unsigned char)found[strlen(page->name)]))
            return page;
    }
    return NULL;
}

static bool is_cut_already(const Page *page) {
    EACH(Slot, slot, page->slots) {
        if (slot->supplies)
            return slot->view->art.pixels != NULL;
    }
    return page->art.pixels;
}

static bool import_file(const Catalogue *catalogue, const char *path, Error *error) {
    Page *page = page_named_in(catalogue, basename(path));
    if (!page)
        return error_set(error, ERROR_FORMAT,
                         "%s is not named after a sheet in the pack's folder '" SHEETS "'", path);
    if (is_cut_already(page))
        return error_set(error, ERROR_FORMAT, "%s is a second file for the sheet %s", path,
                         page->name);
    return import_sheet(catalogue, page, path, path, error);
}

static int is_png(const struct dirent *entry) {
    return entry->d_name[0] != '.' && path_ends_with(entry->d_name, ".png");
}

static bool import_folder(Workshop *workshop, const char *folder, Error *error) {
    struct dirent **files;
    int count = scandir(folder, &files, is_png, alphasort);
    if (count < 0)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", folder);
    bool done = count || error_set(error, ERROR_MISSING, "%s has no PNG files", folder);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        done = done && tell_progress(workshop->listener, "reading sheet", i + 1, count, error) &&
               path_join(path, folder, files[i]->d_name, error) &&
               import_file(&workshop->catalogue, path, error);
        free(files[i]);
    }
    free(files);
    return done;
}

bool import_sheets(Workshop *workshop, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    return S_ISDIR(status.st_mode) ? import_folder(workshop, path, error)
                                   : import_file(&workshop->catalogue, path, error);
}
