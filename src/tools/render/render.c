#include "tools/render/render.h"

#include "base/numbers.h"
#include "record/replay.h"
#include "record/summary.h"
#include "tools/render/framing.h"
#include "tools/render/video.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    RenderConfig config;
    Report *report;
    uint32_t first_vbl, end_vbl; // the one after the last that is shown
    Source *source;
    Painter painter;
    const Image *labels[2]; // for the emulator's side and for ours
    Buffer kept_quads;
    Framing framing;
    Bitmap sheet;
    int width; // of the output: a video has the picture's true shape
    Video video;
    FILE *sound;
    bool started;
    double start, time, tick_length;
    uint64_t sampled, written;
} Render;

static bool take_times(RenderConfig *config, Error *error) {
    if (config->from_time.is_given &&
        !replay_find_time(config->recording, config->from_time.seconds, &config->from, error))
        return false;
    if (config->to_time.is_given &&
        !replay_find_time(config->recording, config->to_time.seconds, &config->to, error))
        return false;
    // The length then counts from the first picture, and not from VBL 0.
    config->from += config->to_time.is_given && !config->from;
    return !config->to || config->to >= config->from ||
           error_set(error, ERROR_USAGE, "--to comes before --from");
}

static bool choose_range(Render *render, Error *error) {
    const RenderConfig *config = &render->config;
    if (!take_times(&render->config, error))
        return false;
    Summary summary;
    bool done = summary_read(&summary, config->recording, false, error);
    summary_free(&summary);
    if (!done)
        return false;
    if (config->from > summary.last_vbl || !summary.last_vbl ||
        (config->to && config->to < summary.first_vbl))
        return error_set(error, ERROR_FORMAT, "%s %s only VBLs %u to %u", config->recording,
                         summary.complete ? "has" : "is incomplete, with", summary.first_vbl,
                         summary.last_vbl);
    if (!summary.complete)
        tell_note(render->report->listener, "%s is incomplete: it ends at VBL %u",
                  config->recording, summary.last_vbl);
    render->first_vbl = config->from > summary.first_vbl ? config->from : summary.first_vbl;
    // VBL 0 has no picture, but counts toward the length.
    uint32_t end = config->to ? config->to + !config->from : UINT32_MAX;
    end = end > render->first_vbl ? end : render->first_vbl + 1;
    render->end_vbl = end <= summary.last_vbl ? end : summary.last_vbl + 1;
    return render->first_vbl <= REPLAY_RUN_UP_VBLS ||
           replay_seek(render->source, render->first_vbl - REPLAY_RUN_UP_VBLS, error);
}

// Goes through the range once, for the sizes of its pictures and a video's sound. ffmpeg reads that
// from a file, since two pipes could each be waiting for the other.
static bool survey(Render *render, Error *error) {
    const RenderConfig *config = &render->config;
    if (path_names_a_video(config->output) && !(render->sound = tmpfile()))
        return error_set(error, ERROR_FILE, "cannot make a temporary file: %m");
    Source *source = replay_open(config->recording, error);
    if (!source)
        return false;
    Tick tick;
    SourceResult result =
        replay_seek(source, render->first_vbl, error) ? SOURCE_TICK : SOURCE_FAILED;
    while (result == SOURCE_TICK &&
           (result = source->next(source, NULL, 0, &tick, error)) == SOURCE_TICK &&
           tick.vbl <= render->end_vbl) {
        if (tick.frame && tick.vbl <= render->first_vbl)
            render->framing = (Framing){0};
        if (tick.frame && tick.vbl < render->end_vbl)
            framing_add(&render->framing, tick.frame->scene.width, tick.frame->scene.height);
        // A tick's sound leads up to its picture.
        if (render->sound && tick.vbl > render->first_vbl)
            fwrite(tick.sound, sizeof(int16_t[2]), tick.sound_pairs, render->sound);
    }
    source_close(source);
    if (render->sound && (ferror(render->sound) || fseek(render->sound, 0, SEEK_SET) != 0))
        return error_set(error, ERROR_FILE, "cannot write a temporary file: %m");
    return result != SOURCE_FAILED;
}

static bool make_labels(Render *render, Error *error) {
    const ViewOptions *view = &render->config.picture.view;
    Lettering *lettering = lettering_open(view->scale, error);
    if (!lettering)
        return false;
    char ours[64];
    snprintf(ours, sizeof ours, "Burnish\t%s art, %s",
             view->look == LOOK_HD ? "HD" : look_names[view->look],
             motion_mode_names[view->motion]);
    render->labels[0] = panel_create(lettering, "Emulator");
    render->labels[1] = panel_create(lettering, ours);
    lettering_close(lettering);
    return true;
}

static bool open_output(Render *render, const Scene *scene, Error *error) {
    const RenderConfig *config = &render->config;
    int scale = config->picture.view.scale, sides = config->compare ? 2 : 1;
    if (!survey(render, error))
        return false;
    framing_add(&render->framing, scene->width, scene->height);
    if (!bitmap_resize(&render->sheet, render->framing.width * scale * sides,
                       render->framing.height * scale, error))
        return false;
    render->width = render->sheet.width;
    char inside[PATH_MAX];
    if (!path_names_a_video(config->output))
        return path_join(inside, config->output, "", error) && folder_make_for(inside, error);
    float shape = style_pixel_shape(&config->picture.view.style, scene->pixel_shape, scale);
    if (shape)
        render->width = sides * round_up(shown_width(render->framing.width * scale, shape), 2);
    return video_open(&render->video, config->output, render->sheet.width, render->sheet.height,
                      render->width, config->fps / config->every, render->sound, error);
}

static bool draw_side(Render *render, const Scene *scene, Look look, int side, Error *error) {
    Sticker label = {render->labels[look != LOOK_EMULATOR], {0.5f, 0}, 1};
    render->painter.presenter.view.look = look;
    if (!painter_draw(&render->painter, scene, &label, 1, error))
        return false;
    const Bitmap *canvas = renderer_read(render->painter.renderer, error);
    int width = render->sheet.width / (render->config.compare ? 2 : 1);
    if (canvas)
        framing_copy(&render->framing, scene, canvas,
                     &(Bitmap){.pixels = render->sheet.pixels + side * width,
                               .width = width,
                               .height = render->sheet.height,
                               .stride = render->sheet.stride});
    return canvas != NULL;
}

static bool leave_out_drops(Render *render, Scene *scene, Error *error) {
    const RenderConfig *config = &render->config;
    render->kept_quads.size = 0;
    for (int i = 0; i < scene->quad_count; i++) {
        bool dropped = false;
        for (int drop = 0; drop < config->drop_count; drop++)
            dropped |= config->drops[drop] == i;
        if (!dropped && !buffer_append(&render->kept_quads, &scene->quads[i], sizeof(Quad)))
            return error_no_memory(error);
    }
    scene->quads = BUFFER_ITEMS(render->kept_quads, Quad);
    scene->quad_count = BUFFER_COUNT(render->kept_quads, Quad);
    return true;
}

static bool picture_path(char path[PATH_MAX], const RenderConfig *config, uint64_t number,
                         Error *error) {
    char name[32];
    snprintf(name, sizeof name, "%06llu.png", (unsigned long long)number);
    return path_join(path, config->output, name, error);
}

static bool write_picture(Render *render, double time, Error *error) {
    const RenderConfig *config = &render->config;
    Scene scene = *presenter_sample(&render->painter.presenter, time);
    bool compare = config->compare;
    if ((!render->written && !open_output(render, &scene, error)) ||
        !leave_out_drops(render, &scene, error) ||
        (compare && !draw_side(render, &scene, LOOK_EMULATOR, 0, error)) ||
        !draw_side(render, &scene, config->picture.view.look, compare, error))
        return false;
    char path[PATH_MAX];
    render->written++;
    if (path_names_a_video(config->output))
        return video_add(&render->video, &render->sheet, error);
    return picture_path(path, config, render->written - 1, error) &&
           bitmap_write_png(&render->sheet, path, error);
}

static double next_picture_time(const Render *render) {
    return render->start + (double)render->sampled / render->config.fps;
}

// A video with fewer pictures than VBLs would show what flickers always or never.
static void choose_flicker(Render *render) {
    const RenderConfig *config = &render->config;
    const ViewOptions *view = &config->picture.view;
    Presenter *presenter = &render->painter.presenter;
    Style style = presenter->view.style;
    if (view->style.flicker != FLICKER_AUTO || view->motion == MOTION_HOLD)
        return;
    style.flicker =
        config->fps / config->every * render->tick_length < 0.95 ? FLICKER_BLEND : FLICKER_SHOW;
    presenter_set_style(presenter, style);
}

static bool write_pictures_before(Render *render, double end, Error *error) {
    for (; render->started; render->sampled += render->config.every) {
        double time = next_picture_time(render);
        if (time >= end - TICK_SAME_TIME)
            break;
        if (!write_picture(render, time, error) || !may_go_on(render->report->listener, error))
            return false;
    }
    return true;
}

static bool write_all(Render *render, Error *error) {
    const RenderConfig *config = &render->config;
    Source *source = render->source;
    Tick tick;
    SourceResult result;
    while ((result = source->next(source, NULL, motion_foresight(config->picture.view.motion),
                                  &tick, error)) == SOURCE_TICK) {
        if (!write_pictures_before(render, tick.time, error))
            return false;
        if (tick.vbl == render->end_vbl)
            return true;
        choose_flicker(render);
        if (!(config->picture.view.look == LOOK_HD ? presenter_add : presenter_take)(
                &render->painter.presenter, &tick, error))
            return false;
        if (tick.vbl == render->first_vbl) {
            render->started = true;
            render->start = tick.time;
        }
        if (render->started &&
            !tell_progress(render->report->listener, "", (int)(tick.vbl - render->first_vbl),
                           (int)(render->end_vbl - render->first_vbl), error))
            return false;
        render->tick_length = render->time > 0 ? tick.time - render->time : tick.time / tick.vbl;
        render->time = tick.time;
    }
    return result == SOURCE_ENDED &&
           write_pictures_before(render, render->time + render->tick_length, error);
}

static void print_result(const Render *render, Report *report) {
    const RenderConfig *config = &render->config;
    char next[PATH_MAX];
    if (picture_path(next, config, render->written, &(Error){0}) && access(next, F_OK) == 0)
        tell_note(report->listener, "%s and later pictures there are left from an earlier run",
                  next);
    if (!report->text)
        return;
    report->json =
        json_pack("{so sI si si ss}", "output", json_of_text(config->output), "pictures",
                  (json_int_t)render->written, "width", render->width, "height",
                  render->sheet.height, "renderer", renderer_name(render->painter.renderer));
    fprintf(report->text, "Wrote %llu pictures of %dx%d to %s\n",
            (unsigned long long)render->written, render->width, render->sheet.height,
            config->output);
}

static bool open_packs(Render *render, const Listener *listener, Error *error) {
    const PictureConfig *picture = &render->config.picture;
    const json_t *about = replay_about(render->source);
    if (!painter_add_packs(&render->painter, &picture->packs, about, false, listener, error))
        return false;
    if (picture->packs.count && picture->view.look != LOOK_HD)
        tell_note(listener, "packs show only with --art hd");
    else if (picture->packs.count)
        pack_set_explain_misfits(render->painter.presenter.packs, about, listener);
    return true;
}

static bool open_painter(Render *render, Error *error) {
    PictureConfig picture = render->config.picture;
    picture.view.style.display =
        display_named(json_text_at(replay_about(render->source), "display"));
    return painter_open(&render->painter, &picture, NULL, error);
}

bool render_recording(const RenderConfig *config, Report *report, Error *error) {
    // A folder of that name is not what was meant.
    if (path_ends_with_any(config->output,
                           "png apng jpg jpeg webp mpg mpeg m4v ogv wmv flv wav mp3"))
        return error_set(error, ERROR_USAGE,
                         "cannot make %s: name an .mp4, .mkv, .mov, .avi, .webm or .gif file, or a "
                         "folder for PNG files",
                         config->output);

    if (!*config->output)
        return error_set(error, ERROR_USAGE, "say where to write, with -o");
    Render render = {*config, report};
    // Drawing at the rate that is kept moves evenly, where dropping pictures would stutter.
    double kept = config->fps / config->every, most = video_cap_fps(config->output, kept);
    if (most < kept)
        render.config.fps = most * config->every;
    bool done = (render.source = replay_open(config->recording, error)) &&
                choose_range(&render, error) && open_painter(&render, error) &&
                open_packs(&render, report->listener, error) &&
                (!config->labels || make_labels(&render, error)) && write_all(&render, error) &&
                (!path_names_a_video(config->output) || video_finish(&render.video, error));
    if (done && render.painter.presenter.packs)
        pack_set_explain_silence(render.painter.presenter.packs, report->listener);
    if (done)
        print_result(&render, report);
    video_close(&render.video);
    if (render.sound)
        fclose(render.sound);
    painter_close(&render.painter);
    image_release(render.labels[0]);
    image_release(render.labels[1]);
    bitmap_free(&render.sheet);
    buffer_free(&render.kept_quads);
    source_close(render.source);
    return done;
}
