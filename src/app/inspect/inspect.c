#include "app/inspect/inspect.h"

#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "record/summary.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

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
            "{so sI sI sb sI sI sI sO? sO?}", "path", report_text(path), "vbls",
            count_between(summary.first_vbl, summary.last_vbl), "frames",
            count_between(summary.first_step, summary.last_step), "complete", summary.complete,
            "first_vbl", (json_int_t)summary.first_vbl, "first_frame",
            (json_int_t)summary.first_step, "bytes", (json_int_t)summary.bytes, "state_hash",
            json_object_get(summary.ending, "state_hash"), "made_with", summary.about);
    }
    summary_free(&summary);
    return result;
}

static void print_summary(const json_t *summary) {
    const char *game =
        json_string_value(json_object_get(json_object_get(summary, "made_with"), "game"));
    report_line("%s: %s, %lld VBLs, %lld game frames, %.1f MB%s",
                json_string_value(json_object_get(summary, "path")), game ? game : "no game",
                json_integer_value(json_object_get(summary, "vbls")),
                json_integer_value(json_object_get(summary, "frames")),
                (double)json_integer_value(json_object_get(summary, "bytes")) / 1e6,
                json_is_true(json_object_get(summary, "complete")) ? "" : ", incomplete");
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static json_t *list_entry(const FTSENT *entry, bool as_text) {
    Error error;
    json_t *summary = NULL;
    if (entry->fts_info == FTS_F)
        summary = summarise(entry->fts_path, true, &error);
    else
        error_set(&error, ERROR_FILE, "cannot read %s: %s", entry->fts_path,
                  entry->fts_errno ? strerror(entry->fts_errno) : "it is not a file");
    if (as_text && summary)
        print_summary(summary);
    else if (as_text)
        report_line("%s: unreadable: %s", entry->fts_path, error.message);
    if (!summary)
        return json_pack("{so sb so}", "path", report_text(entry->fts_path), "readable", false,
                         "reason", report_text(error.message));
    json_object_set_new(summary, "readable", json_true());
    return summary;
}

static bool take_inventory(const Options *options, json_t *result, Error *error) {
    FTS *walk = fts_open(options->subjects, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!walk)
        return error_set(error, ERROR_FILE, "cannot list %s: %m", options->subject);
    json_t *list = json_array();
    json_int_t unreadable = 0;
    for (const FTSENT *entry; !runtime_was_interrupted() && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC)
            continue;
        json_t *item = list_entry(entry, !(options->given & TAKES(JSON)));
        unreadable += json_is_false(json_object_get(item, "readable"));
        json_array_append_new(list, item);
    }
    fts_close(walk);
    json_object_set_new(result, "recordings", list);
    json_object_set_new(result, "unreadable", json_integer(unreadable));
    return runtime_may_go_on(error);
}

static bool inspect_one(const Options *options, json_t *result, Error *error) {
    bool whole = !(options->given & TAKES(FRAME));
    json_t *summary = summarise(options->subject, whole, error);
    if (!summary)
        return false;
    if (whole && !(options->given & TAKES(JSON)))
        print_summary(summary);
    json_object_update_new(result, summary);
    return (whole || inspect_frame(options, result, error)) &&
           (!(options->given & TAKES(TIMING)) || inspect_timing(options, result, error));
}

bool verb_inspect(const Options *options, Error *error) {
    struct stat status;
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a recording, or a folder of them");
    bool many = options->subject_count > 1 ||
                (stat(options->subject, &status) == 0 && S_ISDIR(status.st_mode));
    if (options->given & (TAKES(DIFF) | TAKES(PIXEL)) && !(options->given & TAKES(FRAME)))
        return error_set(error, ERROR_USAGE, "--diff and --pixel need --frame");
    if (many && options->given & (TAKES(FRAME) | TAKES(TIMING)))
        return error_set(error, ERROR_USAGE, "--frame and --timing are for one recording");
    json_t *result = json_object();
    bool done = many ? take_inventory(options, result, error) : inspect_one(options, result, error);
    if (done && options->given & TAKES(JSON))
        report_json(json_incref(result));
    json_decref(result);
    return done;
}
