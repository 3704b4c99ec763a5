#include "app/painter.h"
#include "app/panel.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "app/video.h"
#include "base/numbers.h"
#include "record/replay.h"
#include "record/summary.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Options *options;
    uint32_t first_vbl, end_vbl; // the one after the last that is shown
    Countdown countdown;
    Source *source;
    Timeline *timeline;
    Painter painter;
    const Image *labels[2]; // for the emulator's side and for ours
    Buffer kept_quads;
    Bitmap sheet;
    Video video;
    FILE *sound;
    bool started;
    double start, time, tick_length;
    uint64_t sampled, written;
} Render;

static bool choose_range(Render *render, Error *error) {
    const Options *options = render->options;
    Summary summary;
    bool done = summary_read(&summary, options->subject, false, error);
    summary_free(&summary);
    if (!done)
        return false;
    if (options->from > summary.last_vbl || !summary.last_vbl ||
        (options->to && options->to < summary.first_vbl))
        return error_set(error, ERROR_FORMAT, "%s %s only VBLs %u to %u", options->subject,
                         summary.complete ? "has" : "is incomplete, with", summary.first_vbl,
                         summary.last_vbl);
    if (!summary.complete)
        report_note("%s is incomplete: it ends at VBL %u", options->subject, summary.last_vbl);
    render->first_vbl = options->from > summary.first_vbl ? options->from : summary.first_vbl;
    // VBL 0 has no picture, but counts toward the length.
    uint32_t end = options->to ? options->to + !options->from : UINT32_MAX;
    end = end > render->first_vbl ? end : render->first_vbl + 1;
    render->end_vbl = end <= summary.last_vbl ? end : summary.last_vbl + 1;
    return render->first_vbl <= REPLAY_RUN_UP_VBLS ||
           replay_seek(render->source, render->first_vbl - REPLAY_RUN_UP_VBLS, error);
}

// ffmpeg reads sound from a file, since two pipes could each be waiting for the other.
static bool extract_sound(Render *render, Error *error) {
    const Options *options = render->options;
    render->sound = tmpfile();
    if (!render->sound)
        return error_set(error, ERROR_FILE, "cannot make a temporary file: %m");
    Source *source = replay_open(options->subject, error);
    if (!source)
        return false;
    Tick tick;
    SourceResult result =
        replay_seek(source, render->first_vbl, error) ? SOURCE_TICK : SOURCE_FAILED;
    // A tick's sound leads up to its picture.
    while (result == SOURCE_TICK &&
           (result = source->next(source, NULL, false, &tick, error)) == SOURCE_TICK &&
           tick.vbl <= render->end_vbl)
        if (tick.vbl > render->first_vbl)
            fwrite(tick.sound, sizeof(int16_t[2]), tick.sound_pairs, render->sound);
    source->close(source);
    if (ferror(render->sound) || fseek(render->sound, 0, SEEK_SET) != 0)
        return error_set(error, ERROR_FILE, "cannot write a temporary file: %m");
    return result != SOURCE_FAILED;
}

static bool make_labels(Render *render, Error *error) {
    Lettering *lettering = lettering_open((int)render->options->scale, error);
    if (!lettering)
        return false;
    char ours[64];
    snprintf(ours, sizeof ours, "Burnish\t%s art, %s",
             render->options->look == LOOK_HD ? "HD" : look_name(render->options->look),
             motion_mode_name(render->options->motion));
    render->labels[0] = panel_create(lettering, "Emulator");
    render->labels[1] = panel_create(lettering, ours);
    lettering_close(lettering);
    return true;
}

static bool open_output(Render *render, const Scene *scene, Error *error) {
    const Options *options = render->options;
    int scale = (int)options->scale, sides = options->given & TAKES(COMPARE) ? 2 : 1;
    if (!bitmap_resize(&render->sheet, scene->width * scale * sides, scene->height * scale, error))
        return false;
    char inside[PATH_MAX];
    if (!path_names_a_video(options->output))
        return path_join(inside, options->output, "", error) && folder_make_for(inside, error);
    return extract_sound(render, error) &&
           video_open(&render->video, options->output, render->sheet.width, render->sheet.height,
                      options->fps / options->every, render->sound, error);
}

// The canvas has another size only while the game is in another screen mode than it began in.
static void copy_to_sheet(const Bitmap *canvas, const Bitmap *sheet, int left, int width) {
    for (int y = 0; y < sheet->height; y++) {
        const Colour *from =
            canvas->pixels + (size_t)y * canvas->height / sheet->height * canvas->stride;
        Colour *to = sheet->pixels + (size_t)y * sheet->stride + left;
        if (canvas->width == width)
            memcpy(to, from, sizeof(Colour) * width);
        else
            for (int x = 0; x < width; x++)
                to[x] = from[(size_t)x * canvas->width / width];
    }
}

static bool draw_side(Render *render, const Scene *scene, Look look, int side, Error *error) {
    Sticker label = {render->labels[look != LOOK_EMULATOR], {0.5f, 0}, 1};
    if (!painter_draw(&render->painter, timeline_frame(render->timeline), scene, look, &label, 1,
                      error))
        return false;
    const Bitmap *canvas = renderer_read(render->painter.renderer, error);
    int width = render->sheet.width / (render->options->given & TAKES(COMPARE) ? 2 : 1);
    if (canvas)
        copy_to_sheet(canvas, &render->sheet, side * width, width);
    return canvas != NULL;
}

static bool leave_out_drops(Render *render, Scene *scene, Error *error) {
    const Options *options = render->options;
    render->kept_quads.size = 0;
    for (int i = 0; i < scene->quad_count; i++) {
        bool dropped = false;
        for (int drop = 0; drop < options->drop_count; drop++)
            dropped |= options->drops[drop] == i;
        if (!dropped && !buffer_append(&render->kept_quads, &scene->quads[i], sizeof(Quad)))
            return error_no_memory(error);
    }
    scene->quads = BUFFER_ITEMS(render->kept_quads, Quad);
    scene->quad_count = BUFFER_COUNT(render->kept_quads, Quad);
    return true;
}

static bool picture_path(char path[PATH_MAX], const Options *options, uint64_t number,
                         Error *error) {
    char name[32];
    snprintf(name, sizeof name, "%06llu.png", (unsigned long long)number);
    return path_join(path, options->output, name, error);
}

static bool write_picture(Render *render, double time, Error *error) {
    const Options *options = render->options;
    timeline_show_channels(render->timeline,
                           painter_shows_channels(&render->painter, options, options->look));
    Scene scene = *timeline_sample(render->timeline, time);
    bool compare = options->given & TAKES(COMPARE);
    if ((!render->written && !open_output(render, &scene, error)) ||
        !leave_out_drops(render, &scene, error) ||
        (compare && !draw_side(render, &scene, LOOK_EMULATOR, 0, error)) ||
        !draw_side(render, &scene, options->look, compare, error))
        return false;
    char path[PATH_MAX];
    render->written++;
    if (path_names_a_video(options->output))
        return video_add(&render->video, &render->sheet, error);
    return picture_path(path, options, render->written - 1, error) &&
           bitmap_write_png(&render->sheet, path, error);
}

static bool write_pictures_before(Render *render, double end, Error *error) {
    for (; render->started; render->sampled += render->options->every) {
        double time = render->start + (double)render->sampled / render->options->fps;
        if (time >= end - TICK_SAME_TIME)
            break;
        if (!write_picture(render, time, error) || !runtime_may_go_on(error))
            return false;
    }
    return true;
}

static bool write_all(Render *render, Error *error) {
    const Options *options = render->options;
    Source *source = render->source;
    Tick tick;
    SourceResult result;
    while ((result = source->next(source, NULL, options->motion == MOTION_LOOKAHEAD, &tick,
                                  error)) == SOURCE_TICK) {
        if (!write_pictures_before(render, tick.time, error))
            return false;
        if (tick.vbl == render->end_vbl)
            return true;
        // Art is prepared once a tick, as in play, so that both come to the same pictures.
        if (!timeline_take(render->timeline, &tick, error) ||
            (options->look == LOOK_HD &&
             !art_cache_prepare(render->painter.art, &timeline_frame(render->timeline)->scene,
                                error)))
            return false;
        if (tick.vbl == render->first_vbl) {
            render->started = true;
            render->start = tick.time;
        }
        if (render->started)
            countdown_show(&render->countdown, (double)(tick.vbl - render->first_vbl) /
                                                   (render->end_vbl - render->first_vbl));
        render->tick_length = render->time > 0 ? tick.time - render->time : tick.time / tick.vbl;
        render->time = tick.time;
    }
    return result == SOURCE_ENDED &&
           write_pictures_before(render, render->time + render->tick_length, error);
}

static void print_result(const Render *render) {
    const Options *options = render->options;
    char next[PATH_MAX];
    if (picture_path(next, options, render->written, &(Error){0}) && access(next, F_OK) == 0)
        report_note("%s and later pictures there are left from an earlier run", next);
    if (options->given & TAKES(JSON))
        report_json(json_pack("{so sI si si ss}", "output", report_text(options->output),
                              "pictures", (json_int_t)render->written, "width", render->sheet.width,
                              "height", render->sheet.height, "renderer",
                              render->painter.uses_gl ? "gl" : "cpu"));
    else
        printf("Wrote %llu pictures of %dx%d to %s\n", (unsigned long long)render->written,
               render->sheet.width, render->sheet.height, options->output);
}

// A folder of that name is not what was meant.
static bool names_another_format(const char *path) {
    static const char *const endings[] = {".png", ".apng", ".jpg", ".jpeg", ".webp",
                                          ".mpg", ".mpeg", ".m4v", ".ogv",  ".wmv",
                                          ".flv", ".wav",  ".mp3"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (path_ends_with(path, endings[i]))
            return true;
    return false;
}

static bool run(const Options *options, bool tells_result, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a recording; 'burnish record' makes one");
    if (names_another_format(options->output))
        return error_set(error, ERROR_USAGE,
                         "cannot make %s: name an .mp4, .mkv, .mov, .avi, .webm or .gif file, or a "
                         "folder for PNG files",
                         options->output);
    if (options->to && options->to < options->from)
        return error_set(error, ERROR_USAGE, "--to comes before --from");
    if (!*options->output)
        return error_set(error, ERROR_USAGE, "say where to write, with -o");
    Render render = {.options = options, .painter.shows_overlay = options->given & TAKES(OVERLAY)};
    bool done =
        (render.source = replay_open(options->subject, error)) && choose_range(&render, error) &&
        (render.timeline = timeline_create(options->motion, error)) &&
        painter_open_headless(&render.painter, options->renderer, (int)options->scale, error) &&
        painter_add_packs(&render.painter, options, replay_about(render.source), false, error) &&
        (!(options->given & TAKES(LABELS)) || make_labels(&render, error)) &&
        write_all(&render, error) &&
        (!path_names_a_video(options->output) || video_finish(&render.video, error));
    countdown_end(&render.countdown);
    if (done && tells_result)
        print_result(&render);
    video_close(&render.video);
    if (render.sound)
        fclose(render.sound);
    painter_close(&render.painter);
    image_release(render.labels[0]);
    image_release(render.labels[1]);
    bitmap_free(&render.sheet);
    buffer_free(&render.kept_quads);
    timeline_destroy(render.timeline);
    if (render.source)
        render.source->close(render.source);
    return done;
}

bool verb_render(const Options *options, Error *error) {
    // Drawing at the rate that is kept moves evenly, where dropping pictures would stutter.
    Options capped = *options;
    double kept = options->fps / options->every, most = video_cap_fps(options->output, kept);
    if (most < kept)
        capped.fps = most * options->every;
    if (most < kept && options->given & TAKES(FPS))
        report_note("%s gets %g pictures a second, the most that it can show", options->output,
                    most);
    return run(&capped, true, error);
}

bool render_quietly(const Options *options, Error *error) {
    return run(options, false, error);
}
