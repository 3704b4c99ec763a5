#include "tools/probe/routines.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { MOST_ROWS_PRINTED = 12, PLACE_TEXT = 24 };

// Stars, say, may be given by a hook on another routine.
static const double well_explained = 0.9;

// All that is drawn under one hook, or by one routine under none.
typedef struct {
    Drawer drawer;
    DrawerShare share;
} Row;

void routines_watch(void *context, const Screen *screen, const Capture *capture, const Tick *tick) {
    Routines *tally = context;
    census_take(&tally->census, screen, capture, tick->frame);
    tally->trace = screen->trace;
}

bool routines_add(Routines *tally, const Frame *frame, const Bitmap *hooked, Error *error) {
    const Trace *trace = tally->trace;
    int width = frame->scene.width;
    if (!trace || width * frame->scene.height != COUNT_OF(trace->owners))
        return true;
    while (BUFFER_COUNT(tally->shares, DrawerShare) <= trace->drawer_count)
        if (!buffer_append(&tally->shares, &(DrawerShare){0}, sizeof(DrawerShare)))
            return error_no_memory(error);
    const Colour *picture = image_colours(frame->picture);
    for (int y = 0; y < frame->scene.height; y++) {
        for (int x = 0; x < width; x++) {
            Colour wanted = picture[y * width + x];
            DrawerShare *share =
                BUFFER_ITEMS(tally->shares, DrawerShare) + trace->owners[y * width + x];
            share->lit += wanted != frame->scene.backdrop;
            share->missed += wanted != frame->scene.backdrop && wanted != bitmap_row(hooked, y)[x];
        }
    }
    return true;
}

static int compare_rows(const void *left, const void *right) {
    const Row *a = left, *b = right;
    if (a->share.lit != b->share.lit)
        return a->share.lit > b->share.lit ? -1 : 1;
    return a->drawer.routine < b->drawer.routine ? -1 : 1;
}

// Returns the pixels of all the rows.
static int64_t gather_rows(const Routines *tally, Buffer *rows) {
    int64_t lit = 0;
    for (int i = 0; i < BUFFER_COUNT(tally->shares, DrawerShare); i++) {
        Row row = {i ? tally->trace->drawers[i - 1] : (Drawer){0},
                   BUFFER_ITEMS(tally->shares, DrawerShare)[i]};
        lit += row.share.lit;
        if (row.drawer.hook)
            row.drawer = (Drawer){row.drawer.hook, .hook = row.drawer.hook};
        for (int other = 0; row.drawer.hook && other < BUFFER_COUNT(*rows, Row); other++) {
            Row *same = BUFFER_ITEMS(*rows, Row) + other;
            if (same->drawer.hook != row.drawer.hook)
                continue;
            same->share.lit += row.share.lit;
            same->share.missed += row.share.missed;
            row.share = (DrawerShare){0};
        }
        if (row.share.lit)
            buffer_append(rows, &row, sizeof row);
    }
    if (rows->size)
        qsort(rows->bytes, BUFFER_COUNT(*rows, Row), sizeof(Row), compare_rows);
    return lit;
}

// As a profile would give it, so that it can be copied into one.
static const char *place_of(const Routines *tally, uint32_t address, char text[PLACE_TEXT]) {
    const HookRecord *records = BUFFER_ITEMS(tally->census.records, HookRecord);
    const HookRecord *known = address ? census_find(&tally->census, address) : NULL;
    for (int i = 0; !known && i < BUFFER_COUNT(tally->census.records, HookRecord); i++)
        known = records[i].hook.address ? &records[i] : NULL;
    uint32_t base = known ? known->hook.address - known->hook.offset : 0;
    bool is_absolute = !known || address < base || address >= FIRST_ROM_ADDRESS;
    if (!address)
        return NULL;
    snprintf(text, PLACE_TEXT, is_absolute ? "$%x" : "0x%x", address - (is_absolute ? 0 : base));
    return text;
}

static double explained_share(const Row *row) {
    return 1 - (double)row->share.missed / (double)row->share.lit;
}

static const char *status_of(const Row *row) {
    return row->drawer.hook || explained_share(row) >= well_explained ? "hooked" : "gap";
}

static const char *name_of(const Routines *tally, const HookRecord *record, char text[PLACE_TEXT]) {
    return record->hook.address ? place_of(tally, record->hook.address, text) : "on_vbl";
}

void routines_to_json(const Routines *tally, json_t *into) {
    char own[PLACE_TEXT], caller[PLACE_TEXT], hook[PLACE_TEXT];
    Buffer rows = {0};
    int64_t lit = gather_rows(tally, &rows);
    json_t *routines = json_array(), *hooks = json_array();
    for (int i = 0; i < BUFFER_COUNT(rows, Row); i++) {
        const Row *row = BUFFER_ITEMS(rows, Row) + i;
        json_array_append_new(
            routines,
            json_pack("{ss? sI ss? ss ss? sf sf}", "offset",
                      place_of(tally, row->drawer.routine, own), "address",
                      (json_int_t)row->drawer.routine, "caller",
                      place_of(tally, row->drawer.caller, caller), "status", status_of(row), "hook",
                      place_of(tally, row->drawer.hook, hook), "share",
                      (double)row->share.lit / (double)lit, "explained", explained_share(row)));
    }
    for (int i = 0; i < BUFFER_COUNT(tally->census.records, HookRecord); i++) {
        const HookRecord *record = BUFFER_ITEMS(tally->census.records, HookRecord) + i;
        const char *complaint = census_complaint(&tally->census, record);
        json_array_append_new(
            hooks, json_pack("{ss sI sI sI sI so}", "offset", name_of(tally, record, hook), "calls",
                             (json_int_t)record->calls, "quads", (json_int_t)record->quads, "right",
                             (json_int_t)record->right, "wrong", (json_int_t)record->wrong, "fault",
                             complaint ? json_of_text(complaint) : json_null()));
    }
    json_object_set_new(into, "routines", routines);
    json_object_set_new(into, "hooks", hooks);
    buffer_free(&rows);
}

void routines_print(const Routines *tally, Report *report) {
    char own[PLACE_TEXT], caller[PLACE_TEXT];
    Buffer rows = {0};
    int64_t lit = gather_rows(tally, &rows);
    if (lit)
        fputs("Routines, by their share of the pixels shown\n", report->text);
    for (int i = 0; i < min_int(BUFFER_COUNT(rows, Row), MOST_ROWS_PRINTED); i++) {
        const Row *row = BUFFER_ITEMS(rows, Row) + i;
        fprintf(report->text, "  %-9s %5.1f%%  %-6s  %5.1f%% explained",
                row->drawer.routine ? place_of(tally, row->drawer.routine, own) : "unknown",
                100.0 * (double)row->share.lit / (double)lit, status_of(row),
                100 * explained_share(row));
        if (row->drawer.caller)
            fprintf(report->text, ", called from %s", place_of(tally, row->drawer.caller, caller));
        fputc('\n', report->text);
    }
    if (BUFFER_COUNT(rows, Row) > MOST_ROWS_PRINTED)
        fprintf(report->text, "  and %d more, which --json lists\n",
                BUFFER_COUNT(rows, Row) - MOST_ROWS_PRINTED);
    for (int i = 0, told = 0; i < BUFFER_COUNT(tally->census.records, HookRecord); i++) {
        const HookRecord *record = BUFFER_ITEMS(tally->census.records, HookRecord) + i;
        const char *complaint = census_complaint(&tally->census, record);
        if (complaint)
            fprintf(report->text, "%s  %-9s %s\n", told++ ? "" : "Hooks to look at\n",
                    name_of(tally, record, own), complaint);
    }
    buffer_free(&rows);
}

void routines_free(Routines *tally) {
    buffer_free(&tally->census.records);
    buffer_free(&tally->shares);
}
