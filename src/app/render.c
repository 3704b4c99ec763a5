#include "app/painter.h"
#include "app/panel.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "app/video.h"
#include "record/replay.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

// Seconds. A picture at a tick's very time shows that tick, whichever way the two were rounded.
static const double same_time = 1e-7;

typedef struct {
    const Options *options;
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

static uint32_t first_vbl(const Options *options) {
    return options->from ? options->from : 1;
}

// The one after the last that is shown.
static uint64_t end_vbl(const Options *options) {
    if (!options->to)
        return UINT64_MAX;
    return (uint64_t)first_vbl(options) +
           (options->to > options->from ? options->to - options->from : 1);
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
    SourceResult result;
    // A tick's sound leads up to its picture.
    while ((result = source->next(source, NULL, false, &tick, error)) == SOURCE_TICK &&
           tick.vbl <= end_vbl(options))
        if (tick.vbl > first_vbl(options))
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
    snprintf(ours, sizeof ours, "Burnish\t%s art, %s", look_name(render->options->look),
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
    if (!path_names_a_video(options->output))
        return mkdir(options->output, 0777) == 0 || errno == EEXIST ||
               error_set(error, ERROR_FILE, "cannot make the folder %s: %m", options->output);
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
    if ((look == LOOK_HD && !art_cache_prepare(render->painter.art, scene, error)) ||
        !painter_draw(&render->painter, timeline_frame(render->timeline), scene, look, &label, 1,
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
    char name[32], path[PATH_MAX];
    snprintf(name, sizeof name, "%06llu.png", (unsigned long long)render->written++);
    if (path_names_a_video(options->output))
        return video_add(&render->video, &render->sheet, error);
    return path_join(path, options->output, name, error) &&
           bitmap_write_png(&render->sheet, path, error);
}

static bool write_pictures_before(Render *render, double end, Error *error) {
    for (; render->started; render->sampled += render->options->every) {
        double time = render->start + (double)render->sampled / render->options->fps;
        if (time >= end - same_time)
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
    uint32_t vbls = 0;
    while ((result = source->next(source, NULL, options->motion == MOTION_LOOKAHEAD, &tick,
                                  error)) == SOURCE_TICK) {
        if (!write_pictures_before(render, tick.time, error))
            return false;
        if (tick.vbl == end_vbl(options))
            return true;
        if (!timeline_take(render->timeline, &tick, error))
            return false;
        if (tick.vbl == first_vbl(options)) {
            render->started = true;
            render->start = tick.time;
        }
        render->tick_length = tick.time - render->time;
        render->time = tick.time;
        vbls = tick.vbl;
    }
    if (result == SOURCE_FAILED)
        return false;
    if (replay_was_cut_short(source))
        report_note("%s is incomplete: it ends at VBL %u", options->subject, vbls);
    if (!render->started)
        return error_set(error, ERROR_FORMAT, "%s has only %u VBLs", options->subject, vbls);
    return write_pictures_before(render, render->time + render->tick_length, error);
}

static void print_result(const Render *render) {
    const Options *options = render->options;
    if (options->given & TAKES(JSON))
        report_json(json_pack("{so sI si si ss}", "output", report_text(options->output),
                              "pictures", (json_int_t)render->written, "width", render->sheet.width,
                              "height", render->sheet.height, "renderer",
                              render->painter.uses_gl ? "gl" : "cpu"));
    else
        printf("Wrote %llu pictures of %dx%d to %s\n", (unsigned long long)render->written,
               render->sheet.width, render->sheet.height, options->output);
}

bool verb_render(const Options *options, Error *error) {
    if (!options->subject)
        return error_set(error, ERROR_USAGE, "name a recording; 'burnish record' makes one");
    if (options->to && options->to < options->from)
        return error_set(error, ERROR_USAGE, "--to comes before --from");
    Render render = {.options = options};
    bool done =
        (render.source = replay_open(options->subject, error)) &&
        (render.timeline = timeline_create(options->motion, error)) &&
        painter_open_headless(&render.painter, options->renderer, (int)options->scale, error) &&
        painter_add_packs(&render.painter, options, replay_about(render.source), false, error) &&
        (!(options->given & TAKES(LABELS)) || make_labels(&render, error)) &&
        write_all(&render, error) &&
        (!path_names_a_video(options->output) || video_finish(&render.video, error));
    if (done)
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
