#include "tools/packtool/contact_sheet.h"

#include "base/numbers.h"
#include "base/report.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_ZOOM = 4, LARGEST_SIDE = 660, SMALLEST_SIDE = 24 };

static const char style[] =
    "body { background: #1c1e24; color: #dde; font: 15px sans-serif; margin: 2em }\n"
    "summary { font-size: 1.3em; margin: 1em 0 .5em; cursor: pointer }\n"
    "a { display: inline-block; margin: 4px; vertical-align: top; color: #9ab;\n"
    "    font: 11px monospace; text-decoration: none }\n"
    "img { display: block; image-rendering: pixelated; background-color: #4a4e5a;\n"
    "      background: repeating-conic-gradient(#4a4e5a 0 25%, #555a68 0 50%) 0 0 / 16px 16px }\n";

static void put_text(FILE *page, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(page, "&#%d;", *text);
        else
            fputc(*text, page);
    }
}

// Begins with "./", so that no file's name can be taken for another site or a script.
static void put_address(FILE *page, const char *file) {
    fputs("./", page);
    for (const unsigned char *c = (const unsigned char *)file; *c; c++) {
        if (isalnum(*c) || strchr("/-_.", *c))
            fputc(*c, page);
        else
            fprintf(page, "%%%02X", *c);
    }
}

static void put_picture(FILE *page, const char *file, int width, int height, const char *remark,
                        int label_length) {
    int side = max_int(width, height);
    double zoom =
        clamp(LARGEST_SIDE / (double)side, 0, max_int(LARGEST_ZOOM, SMALLEST_SIDE / side));
    if (zoom > 1)
        zoom = floor(zoom);
    fputs("<a href=\"", page);
    put_address(page, file);
    fputs("\" title=\"", page);
    put_text(page, file);
    fprintf(page, ", %d by %d ", width, height);
    put_text(page, remark ? remark : "");
    fputs("\"><img loading=\"lazy\" alt=\"\" src=\"", page);
    put_address(page, file);
    fprintf(page, "\" width=\"%.0f\" height=\"%.0f\">", ceil(width * zoom), ceil(height * zoom));
    char label[NAME_SIZE];
    const char *slash = strrchr(file, '/');
    snprintf(label, sizeof label, "%.*s", label_length, slash ? slash + 1 : file);
    put_text(page, label);
    fputs("</a>\n", page);
}

static void put_heading(FILE *page, const char *name, int count, bool open) {
    fprintf(page, "<details%s><summary>%s (%d)</summary>\n", open ? " open" : "", name, count);
}

static void put_class(FILE *page, const Workshop *workshop, MotionClass motion) {
    enum { KEY_DIGITS = 6 }; // enough to find the file by
    int count = 0;
    EACH(Piece *, piece, workshop->catalogue.pieces) {
        count += (*piece)->motion == motion;
    }
    if (!count)
        return;
    bool nothing_else = count == BUFFER_COUNT(workshop->catalogue.pieces, Piece *);
    put_heading(page, class_folder(motion), count, motion != CLASS_RESIDUAL || nothing_else);
    EACH(Piece *, each, workshop->catalogue.pieces) {
        const Piece *piece = *each;
        const char *file = json_text_at(manifest_entry(&workshop->manifest, piece, NULL), "file");
        if (piece->motion == motion && file && name_stays_inside(file))
            put_picture(page, file, piece->image->width, piece->image->height,
                        piece->views->seen_when, KEY_DIGITS);
    }
    fputs("</details>\n", page);
}

static void put_sheets(FILE *page, const Catalogue *catalogue, bool mosaics) {
    int count = catalogue->page_counts[CLASS_COUNT];
    if (!mosaics)
        count = BUFFER_COUNT(catalogue->pages, Page) - count;
    if (!count)
        return;
    put_heading(page, mosaics ? "maps" : "other sheets", count, mosaics);
    EACH(Page, sheet, catalogue->pages) {
        char file[2 * NAME_SIZE];
        page_file(file, sheet, SHEETS);
        if (sheet->mosaic == mosaics)
            put_picture(page, file, sheet->width, sheet->height, NULL, NAME_SIZE - 1);
    }
    fputs("</details>\n", page);
}

static void put_page(FILE *page, const Workshop *workshop) {
    const char *game = json_text_at(workshop->manifest.json, "game");
    fputs("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>", page);
    put_text(page, game ? game : "Art pack");
    fprintf(page, "</title>\n<style>\n%s</style>\n<h1>", style);
    put_text(page, game ? game : "Art pack");
    fputs("</h1>\n<p>In the order of first use. Each picture is the file as it is now, "
          "and links to it.</p>\n",
          page);
    for (int motion = 0; motion < CLASS_RESIDUAL; motion++)
        put_class(page, workshop, motion);
    put_sheets(page, &workshop->catalogue, true);
    put_sheets(page, &workshop->catalogue, false);
    put_class(page, workshop, CLASS_RESIDUAL);
}

bool contact_sheet_write(Workshop *workshop, Error *error) {
    if (!workshop->force && ledger_state(&workshop->ledger, CONTACT_SHEET) == FILE_EDITED)
        return true;
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (!page)
        return error_no_memory(error);
    put_page(page, workshop);
    bool done = fclose(page) == 0
                    ? ledger_write(&workshop->ledger, CONTACT_SHEET, text, size, error)
                    : error_no_memory(error);
    free(text);
    return done;
}
