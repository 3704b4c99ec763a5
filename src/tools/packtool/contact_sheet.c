#include "tools/packtool/contact_sheet.h"

#include "base/numbers.h"
#include "base/report.h"
#include "tools/packtool/figures.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_ZOOM = 4, LARGEST_SIDE = 660, SMALLEST_SIDE = 24 };

typedef enum { MARK_NONE, MARK_PAINTED, MARK_NEW, MARK_MISSING, MARK_COUNT } Mark;

static const char *const mark_names[MARK_COUNT] = {"", "painted", "new", "missing"};

typedef struct {
    Piece *piece;
    const char *file;
    Mark mark;
    bool is_repeat;    // another cut of an earlier pose
    int64_t sightings; // times its solid pixels
    struct {
        int number;
        int64_t sightings;
        bool has_paint;
    } figure;
} Listed;

static const char style[] =
    "body { background: #1c1e24; color: #dde; font: 15px sans-serif; margin: 2em }\n"
    "summary { font-size: 1.3em; margin: 1em 0 .5em; cursor: pointer }\n"
    "section { display: inline-block; margin: 4px; padding: 4px; vertical-align: top;\n"
    "          background: #2a2d37; border-radius: 6px }\n"
    "section summary { font-size: 12px; margin: 4px; color: #9ab }\n"
    "a { display: inline-block; margin: 4px; vertical-align: top; color: #9ab;\n"
    "    font: 11px monospace; text-decoration: none }\n"
    "b { padding: 1px 4px; border-radius: 3px; color: #111 }\n"
    "a b { display: block; width: fit-content; margin-top: 2px }\n"
    ".painted { background: #7d8 } .new { background: #8bf } .missing { background: #fa6 }\n"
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
                        int label_length, Mark mark) {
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
    if (mark)
        fprintf(page, "<b class=\"%s\">%s</b>", mark_names[mark], mark_names[mark]);
    fputs("</a>\n", page);
}

static void put_heading(FILE *page, const char *name, int count, bool open) {
    fprintf(page, "<details%s><summary>%s (%d)</summary>\n", open ? " open" : "", name, count);
}

static Mark mark_of(const Workshop *workshop, const char *file, bool is_new) {
    FileState state = ledger_state(&workshop->ledger, file);
    if (state == FILE_ABSENT)
        return MARK_MISSING;
    if (state == FILE_EDITED || state == FILE_IMPORTED)
        return MARK_PAINTED;
    return is_new ? MARK_NEW : MARK_NONE;
}

static int most_seen_first(const void *left, const void *right) {
    const Listed *a = left, *b = right;
    int64_t steps[] = {(int)a->piece->motion - (int)b->piece->motion,
                       b->figure.sightings - a->figure.sightings,
                       a->figure.number - b->figure.number, b->sightings - a->sightings,
                       a->piece->views->number - b->piece->views->number};
    for (int i = 0; i < COUNT_OF(steps); i++)
        if (steps[i])
            return steps[i] < 0 ? -1 : 1;
    return 0;
}

static void list_pieces(const Workshop *workshop, Listed *by_view) {
    const Catalogue *catalogue = &workshop->catalogue;
    for (int i = 0; i < BUFFER_COUNT(catalogue->pieces, Piece *); i++) {
        Piece *piece = BUFFER_ITEMS(catalogue->pieces, Piece *)[i];
        const char *file = json_text_at(manifest_entry(&workshop->manifest, piece, NULL), "file");
        Listed *listed = &by_view[piece->views->number];
        if (!file || !name_stays_inside(file))
            continue;
        *listed =
            (Listed){piece, file,
                     mark_of(workshop, file, catalogue->old_pieces && i >= catalogue->old_pieces)};
        int solid = count_solid(piece->image);
        for (const View *view = piece->views; view; view = view->next)
            listed->sightings += view->sightings * solid;
    }
    const Pack *pack = workshop->pack;
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->entry_count;
         entry++) {
        const Piece *piece = key_map_get(&catalogue->piece_by_key, entry->key);
        if (piece && entry->cut.pixels)
            by_view[piece->views->number].mark = MARK_PAINTED;
    }
}

// The poses are sorted. A painted one is never put away.
static void find_repeats(Listed *poses, int count) {
    enum { MOST_COMPARED = 64 };
    const Image *compared[MOST_COMPARED];
    int compared_count = 0;
    for (Listed *pose = poses; pose < poses + count && pose->piece->motion == CLASS_OBJECT;
         pose++) {
        if (pose > poses && pose[-1].figure.number != pose->figure.number)
            compared_count = 0;
        for (int i = 0; pose->mark != MARK_PAINTED && !pose->is_repeat && i < compared_count; i++)
            pose->is_repeat = are_one_pose(compared[i], pose->piece->image);
        if (!pose->is_repeat && compared_count < MOST_COMPARED)
            compared[compared_count++] = pose->piece->image;
    }
}

// `listed` has a place for each view. Returns how many pieces there are, now at its start.
static int sort_pieces(Listed *listed, int views) {
    int count = 0;
    for (Listed *pose = listed; pose < listed + views; pose++) {
        if (!pose->piece)
            continue;
        Listed *first = &listed[figure_of(pose->piece)->views->number];
        first->figure.number = (int)(first - listed);
        first->figure.sightings += pose->sightings;
        first->figure.has_paint |= pose->mark == MARK_PAINTED;
    }
    for (Listed *pose = listed; pose < listed + views; pose++)
        if (pose->piece)
            pose->figure = listed[figure_of(pose->piece)->views->number].figure;
    for (Listed *pose = listed; pose < listed + views; pose++)
        if (pose->piece)
            listed[count++] = *pose;
    qsort(listed, count, sizeof *listed, most_seen_first);
    find_repeats(listed, count);
    for (Listed *pose = listed; pose < listed + count; pose++)
        if (pose->figure.has_paint && pose->mark != MARK_PAINTED && !pose->is_repeat)
            pose->mark = MARK_MISSING;
    return count;
}

static void put_pose(FILE *page, const Listed *pose) {
    enum { KEY_DIGITS = 6 }; // enough to find the file by
    put_picture(page, pose->file, pose->piece->image->width, pose->piece->image->height,
                pose->piece->views->seen_when,
                pose->piece->name[0] ? (int)strlen(pose->piece->name) : KEY_DIGITS, pose->mark);
}

static void put_figure(FILE *page, const Listed *first, const Listed *end) {
    int repeats = 0;
    fputs("<section>\n", page);
    for (const Listed *pose = first; pose < end; pose++) {
        repeats += pose->is_repeat;
        if (!pose->is_repeat)
            put_pose(page, pose);
    }
    if (repeats)
        put_heading(page, "other cuts, which take the same paint", repeats, false);
    for (const Listed *pose = first; pose < end; pose++)
        if (pose->is_repeat)
            put_pose(page, pose);
    fputs(repeats ? "</details></section>\n" : "</section>\n", page);
}

static void put_class(FILE *page, const Listed *all, int total, MotionClass motion) {
    const Listed *first = all, *end;
    while (first < all + total && first->piece->motion != motion)
        first++;
    for (end = first; end < all + total && end->piece->motion == motion;)
        end++;
    if (first == end)
        return;
    put_heading(page, class_folder(motion), (int)(end - first),
                motion != CLASS_RESIDUAL || end - first == total);
    for (const Listed *next = first; first < end; first = next) {
        while (next < end && next->figure.number == first->figure.number)
            next++;
        if (next - first > 1)
            put_figure(page, first, next);
        else
            put_pose(page, first);
    }
    fputs("</details>\n", page);
}

static void put_sheets(FILE *page, const Workshop *workshop, bool mosaics) {
    const Catalogue *catalogue = &workshop->catalogue;
    int count = catalogue->page_counts[CLASS_COUNT], number = 0;
    if (!mosaics)
        count = BUFFER_COUNT(catalogue->pages, Page) - count;
    if (!count)
        return;
    put_heading(page, mosaics ? "maps" : "other sheets", count, mosaics);
    EACH(Page, sheet, catalogue->pages) {
        char file[2 * NAME_SIZE];
        bool is_new = number++ >= catalogue->old_pages && catalogue->old_pieces;
        if (sheet->mosaic != mosaics)
            continue;
        page_file(file, sheet, PLACES);
        if (mark_of(workshop, file, false) != MARK_PAINTED)
            page_file(file, sheet, SHEETS);
        put_picture(page, file, sheet->width, sheet->height, NULL, NAME_SIZE - 1,
                    mark_of(workshop, file, is_new));
    }
    fputs("</details>\n", page);
}

static bool put_page(FILE *page, const Workshop *workshop) {
    int count = BUFFER_COUNT(workshop->catalogue.views, View *);
    Listed *listed = calloc(count + 1, sizeof *listed);
    if (!listed)
        return false;
    list_pieces(workshop, listed);
    count = sort_pieces(listed, count);
    const char *game = json_text_at(workshop->manifest.json, "game");
    fputs("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>", page);
    put_text(page, game ? game : "Art pack");
    fprintf(page, "</title>\n<style>\n%s</style>\n<h1>", style);
    put_text(page, game ? game : "Art pack");
    fputs("</h1>\n<p>What is seen most comes first, and a figure's poses are together. Each "
          "picture links to its file.</p>\n<p><b class=\"painted\">painted</b> is your work. "
          "<b class=\"new\">new</b> came with the last dump. <b class=\"missing\">missing</b> is "
          "an unpainted pose of a painted figure, or a file that is gone. Run <code>burnish pack "
          "dump</code>, <code>upscale</code> or <code>build</code> to renew the marks.</p>\n",
          page);
    put_class(page, listed, count, CLASS_OBJECT);
    put_sheets(page, workshop, true);
    for (int motion = CLASS_OBJECT + 1; motion < CLASS_RESIDUAL; motion++)
        put_class(page, listed, count, motion);
    put_sheets(page, workshop, false);
    put_class(page, listed, count, CLASS_RESIDUAL);
    free(listed);
    return true;
}

bool contact_sheet_write(Workshop *workshop, Error *error) {
    if (!workshop->catalogue.pieces.size ||
        (!workshop->force && ledger_state(&workshop->ledger, CONTACT_SHEET) == FILE_EDITED))
        return true;
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    if (!page)
        return error_no_memory(error);
    bool done = put_page(page, workshop);
    done = fclose(page) == 0 && done
               ? ledger_write(&workshop->ledger, CONTACT_SHEET, text, size, error)
               : error_no_memory(error);
    free(text);
    return done;
}
