#include "base/phrase.h"
#include "cli/verb_table.h"
#include "record/replay.h"
#include "tools/packtool/check.h"
#include "tools/packtool/workshop.h"

static Coverage whole_coverage(const Verdict *verdict) {
    Coverage sum = {0};
    for (const Coverage *part = verdict->coverage; part < verdict->coverage + CLASS_COUNT; part++) {
        sum.images += part->images;
        sum.covered_images += part->covered_images;
        sum.draws += part->draws;
        sum.covered_draws += part->covered_draws;
        sum.pixels += part->pixels;
        sum.painted_pixels += part->painted_pixels;
    }
    return sum;
}

static double share(int64_t part, int64_t whole) {
    return whole ? (double)part / (double)whole : 1;
}

static json_t *coverage_json(Coverage coverage) {
    return json_pack("{si si sf sf sf}", "images", coverage.images, "covered",
                     coverage.covered_images, "share",
                     share(coverage.covered_images, coverage.images), "share_of_draws",
                     share(coverage.covered_draws, coverage.draws), "own_work",
                     coverage.pixels ? share(coverage.painted_pixels, coverage.pixels) : 0);
}

static void print_json(const Verdict *verdict, bool has_recording, Report *report) {
    json_t *faults = json_array(), *coverage = NULL;
    EACH(Fault, fault, verdict->faults) {
        json_array_append_new(faults,
                              json_pack("{ss so* so}", "kind", fault_kind_name(fault->kind), "file",
                                        fault->file ? json_of_text(fault->file) : NULL, "message",
                                        json_of_text(fault->message)));
    }
    if (has_recording) {
        json_t *classes = json_object();
        for (int motion = 0; motion < CLASS_COUNT; motion++)
            if (verdict->coverage[motion].draws || verdict->coverage[motion].pixels)
                json_object_set_new(classes, class_folder(motion),
                                    coverage_json(verdict->coverage[motion]));
        coverage = coverage_json(whole_coverage(verdict));
        json_object_set_new(coverage, "classes", classes);
    }
    report->json = json_pack("{sb si si si sI so so*}", "ok", !verdict->faults.size, "entries",
                             verdict->entries, "at_1x", verdict->at_1x, "unexamined",
                             verdict->unexamined, "decoded_bytes", (json_int_t)verdict->bytes,
                             "faults", faults, "coverage", coverage);
}

// Rounded down, so that 100% means all.
static void print_coverage(const char *name, Coverage coverage, Report *report) {
    if (coverage.draws)
        fprintf(report->text, "%-11s %d of %d images, %d%% of what is drawn\n", name,
                coverage.covered_images, coverage.images,
                (int)(100 * coverage.covered_draws / coverage.draws));
}

static void print_own_work(const Verdict *verdict, Report *report) {
    Coverage all = whole_coverage(verdict);
    if (!all.pixels)
        return;
    Phrase classes = {0};
    for (int motion = 0; motion < CLASS_COUNT; motion++) {
        const Coverage *part = &verdict->coverage[motion];
        if (part->pixels)
            phrase_add(&classes, ", ", "%s %d%%", class_folder(motion),
                       (int)(100 * part->painted_pixels / part->pixels));
    }
    fprintf(report->text, "Your own work is %.1f%% of what a player sees: %s\n",
            floor(1000 * share(all.painted_pixels, all.pixels)) / 10, classes.text);
}

static void print_text(const Verdict *verdict, Report *report) {
    EACH(Fault, fault, verdict->faults) {
        fprintf(report->text, "%s: %s\n", fault_kind_name(fault->kind), fault->message);
    }
    fprintf(report->text, "%d entries, %d of them at 1x; %.1f MiB decoded\n", verdict->entries,
            verdict->at_1x, (double)verdict->bytes / (1 << 20));
    print_coverage("Covered:", whole_coverage(verdict), report);
    for (int motion = 0; motion < CLASS_COUNT; motion++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "  %s", class_folder(motion));
        print_coverage(name, verdict->coverage[motion], report);
    }
    print_own_work(verdict, report);
    if (verdict->unexamined)
        fprintf(
            report->text,
            "Rims, bleed and seams were not checked in %d entries, for want of their originals. "
            "Use the pack's folder, or a --recording that shows them.\n",
            verdict->unexamined);
    if (!verdict->faults.size)
        fputs("No faults found\n", report->text);
}

bool verb_pack_check(Options *options, Report *report, Error *error) {
    CheckOptions how = {0};
    if (options->recording) {
        if (!(how.recording = replay_open(options->recording, error)))
            return false;
        how.about = replay_about(how.recording);
    }
    Verdict verdict;
    bool done = pack_check(options->game.subject, &how, report->listener, &verdict, error);
    if (done) {
        print_json(&verdict, how.recording, report);
        print_text(&verdict, report);
    }
    int faults = BUFFER_COUNT(verdict.faults, Fault);
    verdict_free(&verdict);
    source_close(how.recording);
    return done && (!faults || error_set(error, ERROR_FORMAT, "%s has %d fault%s",
                                         options->game.subject, faults, faults == 1 ? "" : "s"));
}
