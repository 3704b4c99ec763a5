#include "tools/packtool/inspection.h"

#include "art/shelf.h"
#include "tools/packtool/survey.h"

#include <stdarg.h>
#include <string.h>

const char *fault_kind_name(FaultKind kind) {
    static const char *const names[FAULT_KIND_COUNT] = {
        "entry", "missing", "unreadable", "size", "limit", "hidden", "rim", "bleed", "seam"};
    return names[kind];
}

void inspection_fault(Inspection *inspection, FaultKind kind, const char *file, const char *format,
                      ...) {
    Buffer *faults = &inspection->verdict->faults;
    Fault fault = {kind, file ? strdup(file) : NULL, NULL};
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&fault.message, format, arguments) < 0)
        fault.message = NULL;
    va_end(arguments);
    if (fault.message && buffer_append(faults, &fault, sizeof fault))
        return;
    faults->failed = true;
    free(fault.file);
    free(fault.message);
}

void verdict_free(Verdict *verdict) {
    EACH(Fault, fault, verdict->faults) {
        free(fault->file);
        free(fault->message);
    }
    buffer_free(&verdict->faults);
}

bool inspection_admit(Inspection *inspection, ValidEntry *entry) {
    uint64_t key = key_vary(entry->entry->key, entry->entry->context);
    entry->next = key_map_get(&inspection->valid, key);
    return key_map_put(&inspection->valid, key, entry);
}

static const ValidEntry *first_that_holds(const ValidEntry *entry, const char *conditions) {
    while (entry && !when_holds_in(entry->entry->when, conditions))
        entry = entry->next;
    return entry;
}

const ValidEntry *inspection_find(const Inspection *inspection, uint64_t key, uint64_t context,
                                  const char *conditions) {
    const ValidEntry *exact =
        first_that_holds(key_map_get(&inspection->valid, key_vary(key, context)), conditions);
    return exact ? exact
                 : first_that_holds(key_map_get(&inspection->valid, key_vary(key, 0)), conditions);
}

static bool count_draw(Inspection *inspection, const Scene *scene, const Quad *quad) {
    uint64_t key = quad->image->key;
    bool covered =
        inspection_find(inspection, key, quad->context ? quad->context->key : 0, scene->conditions);
    Coverage *coverage = &inspection->verdict->coverage[quad->motion];
    coverage->draws++;
    coverage->covered_draws += covered;
    // An image maps to the class that counts it as covered, or else to the inspection.
    void *counted_by = key_map_get(&inspection->drawn, key);
    if (!counted_by) {
        coverage->images++;
        coverage->covered_images += covered;
    } else if (!covered && counted_by != inspection) {
        ((Coverage *)counted_by)->covered_images--;
    } else {
        return true;
    }
    return key_map_put(&inspection->drawn, key, covered ? (void *)coverage : inspection);
}

// A quarter of the pixels are looked at, and another quarter the next time. The bare backdrop is
// nobody's work.
static void count_pixels(Inspection *inspection) {
    const Viewer *viewer = &inspection->viewer;
    int turn = inspection->views++;
    for (int y = turn / 2 % 2; y < viewer->scene.height; y += 2) {
        for (int x = turn % 2; x < viewer->scene.width; x += 2) {
            const Quad *quad;
            const PackEntry *paint = viewer_paint_at(viewer, (Point){x, y}, &quad);
            if (!paint && viewer_is_blank(viewer, quad))
                continue;
            Coverage *coverage =
                &inspection->verdict
                     ->coverage[paint && paint->is_layer ? CLASS_BACKGROUND : quad->motion];
            coverage->pixels += inspection->unviewed_vbls;
            coverage->painted_pixels += paint ? inspection->unviewed_vbls : 0;
        }
    }
    inspection->unviewed_vbls = 0;
}

bool inspect_coverage(void *context, const Frame *frame, const Frame *sifted, int vbls,
                      Error *error) {
    enum { VBLS_OF_A_VIEW = 7 };
    Inspection *inspection = context;
    const Scene *scene = &sifted->scene;
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++)
        if (quad_shows_game_art(quad) && !count_draw(inspection, scene, quad))
            return error_no_memory(error);
    if ((inspection->unviewed_vbls += vbls) < VBLS_OF_A_VIEW && inspection->views)
        return true;
    if (!viewer_show(&inspection->viewer, frame, error))
        return false;
    count_pixels(inspection);
    return true;
}
