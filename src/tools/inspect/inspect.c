#include "tools/inspect/inspect.h"

#include "record/summary.h"

#include <fts.h>
#include <string.h>

static json_int_t count_between(uint32_t first, uint32_t last) {
    return last ? (json_int_t)last - first + 1 : 0;
}

// NULL if the file is unreadable.
static json_t *summarise(const char *path, bool thorough, Error *error) {
    Summary summary;
    json_t *result = NULL;
    if (summary_read(&summary, path, thorough, error)) {
        json_object_del(summary.about, "resumed");
        if (json_object_get(summary.about, "saves"))
            json_object_set_new(summary.about, "saves", json_true());
        result = json_pack(
            "{so sI sI si sb sI sI sI sO? sO?}", "path", json_of_text(path), "vbls",
            count_between(summary.first_vbl, summary.last_vbl), "frames",
            count_between(summary.first_step, summary.last_step), "loads", summary.loads,
            "complete", summary.complete, "first_vbl", (json_int_t)summary.first_vbl, "first_frame",
            (json_int_t)summary.first_step, "bytes", (json_int_t)summary.bytes, "state_hash",
            json_object_get(summary.ending, "state_hash"), "made_with", summary.about);
    }
    summary_free(&summary);
    return result;
}

static void print_summary(const json_t *summary, Report *report) {
    const char *game = json_text_at(json_object_get(summary, "made_with"), "game");
    fprintf(report->text, "%s: %s, %lld VBLs, %lld game frames, %.1f MB%s\n",
            json_text_at(summary, "path"), game ? game : "no game",
            json_integer_value(json_object_get(summary, "vbls")),
            json_integer_value(json_object_get(summary, "frames")),
            (double)json_integer_value(json_object_get(summary, "bytes")) / 1e6,
            json_is_true(json_object_get(summary, "complete")) ? "" : ", incomplete");
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static json_t *list_entry(const FTSENT *entry, Report *report) {
    Error error;
    json_t *summary = NULL;
    if (entry->fts_info == FTS_F)
        summary = summarise(entry->fts_path, true, &error);
    else
        error_set(&error, ERROR_FILE, "cannot read %s: %s", entry->fts_path,
                  entry->fts_errno ? strerror(entry->fts_errno) : "it is not a file");
    if (summary)
        print_summary(summary, report);
    else
        fprintf(report->text, "%s: unreadable: %s\n", entry->fts_path, error.message);
    if (!summary)
        return json_pack("{so sb so}", "path", json_of_text(entry->fts_path), "readable", false,
                         "reason", json_of_text(error.message));
    json_object_set_new(summary, "readable", json_true());
    return summary;
}

bool inspect_all(char *const *paths, Report *report, Error *error) {
    FTS *walk = fts_open(paths, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!walk)
        return error_set(error, ERROR_FILE, "cannot list %s: %m", paths[0]);
    json_t *list = json_array();
    json_int_t unreadable = 0;
    bool done;
    for (const FTSENT *entry;
         (done = may_go_on(report->listener, error)) && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC)
            continue;
        json_t *item = list_entry(entry, report);
        unreadable += json_is_false(json_object_get(item, "readable"));
        json_array_append_new(list, item);
    }
    fts_close(walk);
    if (done)
        report->json = json_pack("{sO sI}", "recordings", list, "unreadable", unreadable);
    json_decref(list);
    return done;
}

bool inspect_recording(const InspectConfig *config, Report *report, Error *error) {
    Report own = {report->text, summarise(config->recording, !config->of_frame, error),
                  report->listener};
    if (own.json && !config->of_frame)
        print_summary(own.json, report);
    bool done = own.json && (!config->of_frame || inspect_frame(config, &own, error)) &&
                (!config->timing || inspect_timing(config, &own, error));
    report->json = done ? json_incref(own.json) : NULL;
    json_decref(own.json);
    return done;
}
