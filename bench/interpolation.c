// Burnish and ffmpeg's minterpolate get every second game frame of some stretches of play, and make
// the pictures halfway between. Both are scored against the frames that were left out.
#include "bench.h"

#include "base/file.h"
#include "base/numbers.h"
#include "presenter/presenter.h"
#include "record/replay.h"
#include "render/renderer.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    SCALE = 4,
    WIDTH = 1280,
    HEIGHT = 800,
    AREA = WIDTH * HEIGHT,
    STRETCHES = 4,
    KEPT = 12,             // frames of each
    FRAMES = 2 * KEPT - 1, // with those left out
    SCORED = KEPT - 2,     // ffmpeg makes nothing for the last gap
    RIGHT = 8,             // levels: far more than ffmpeg's way through YUV loses
};

typedef struct {
    double squared_error, right; // sums over channels, and over pixels
    int pictures;
} Score;

typedef struct {
    const Frame *frames[FRAMES];
    Presenter presenter;
    Renderer *ours, *game;
    Bitmap read_back;
    char kept_path[PATH_MAX], made_path[PATH_MAX];
    Score burnish, finder, ffmpeg, repeated, passed_on;
    double our_seconds, finder_seconds, ffmpeg_seconds, passing_seconds;
    double small_seconds, shrinking_seconds; // ffmpeg at the game's own size
} Trial;

static const Bitmap *draw(Trial *trial, Renderer *renderer, const Scene *scene, Error *error) {
    return presenter_draw(&trial->presenter, renderer, scene, (DrawOptions){0}, error)
               ? renderer_read(renderer, error)
               : NULL;
}

// `picture` is NULL if making it failed.
static bool add_score(Trial *trial, Score *score, const Bitmap *picture, int frame, Error *error) {
    const Bitmap *truth =
        picture ? draw(trial, trial->game, &trial->frames[frame]->scene, error) : NULL;
    for (int i = 0; truth && i < AREA; i++) {
        int worst = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int miss =
                abs((uint8_t)(picture->pixels[i] >> shift) - (uint8_t)(truth->pixels[i] >> shift));
            score->squared_error += miss * miss;
            worst = max_int(worst, miss);
        }
        score->right += worst <= RIGHT;
    }
    score->pictures++;
    return truth != NULL;
}

// As if the game had drawn the kept frames alone.
static const Frame *kept_frame(const Trial *trial, int index) {
    Frame draft = *trial->frames[2 * index];
    draft.step = index + 1;
    draft.cut |= index > 0 && trial->frames[2 * index - 1]->cut;
    return frame_create(&draft);
}

static const Bitmap *make_between(Trial *trial, int index, Error *error) {
    double begun = bench_own_seconds();
    const Frame *before = kept_frame(trial, index), *after = kept_frame(trial, index + 1);
    const Bitmap *picture = NULL;
    if (!before || !after)
        error_no_memory(error);
    else if (presenter_take(&trial->presenter,
                            &(Tick){before->time, .frame = before, .foresees = true,
                                    .outlook = {{after}, 1, after->time}},
                            error))
        picture =
            draw(trial, trial->ours,
                 presenter_sample(&trial->presenter, (before->time + after->time) / 2), error);
    frame_release(before);
    frame_release(after);
    trial->our_seconds += bench_own_seconds() - begun;
    return picture;
}

static bool try_burnish(Trial *trial, Error *error) {
    bool done = presenter_restart(&trial->presenter, true, error);
    for (int i = 0; done && i < SCORED; i++)
        done = add_score(trial, &trial->burnish, make_between(trial, i, error), 2 * i + 1, error) &&
               add_score(trial, &trial->repeated,
                         draw(trial, trial->ours, &trial->frames[2 * i]->scene, error), 2 * i + 1,
                         error);
    return done;
}

static Screen screen_of(const Frame *frame) {
    const Scene *scene = &frame->scene;
    return (Screen){frame->time,
                    frame->vbl,
                    scene->width,
                    scene->height,
                    image_colours(frame->picture),
                    .palette = scene->palette,
                    .colour_count = scene->colour_count};
}

// Like ffmpeg, it is given the kept frames' pictures and nothing else.
static const Bitmap *find_between(Trial *trial, Capture *capture, int index, Error *error) {
    double begun = bench_own_seconds();
    const Screen before = screen_of(trial->frames[2 * index]),
                 after = screen_of(trial->frames[2 * index + 2]);
    const Frame *next = NULL;
    Tick tick = {before.time, .foresees = true};
    bool done = capture_take(capture, &before, &tick.frame, error) &&
                capture_begin_ahead(capture, error) &&
                capture_take_ahead(capture, &after, &next, error);
    tick.outlook = (Outlook){{next}, next != NULL, after.time};
    done = done && capture_complete(capture, &tick.frame, &tick.outlook, error);
    const Bitmap *picture =
        done && presenter_take(&trial->presenter, &tick, error)
            ? draw(trial, trial->ours,
                   presenter_sample(&trial->presenter, (before.time + after.time) / 2), error)
            : NULL;
    frame_release(done ? tick.frame : NULL);
    frame_release(next);
    trial->finder_seconds += bench_own_seconds() - begun;
    return picture;
}

static bool try_finder(Trial *trial, Error *error) {
    Capture *capture = capture_create(CAPTURE_PICTURES, 0, error);
    bool done = capture && presenter_restart(&trial->presenter, true, error);
    for (int i = 0; done && i < SCORED; i++)
        done = add_score(trial, &trial->finder, find_between(trial, capture, i, error), 2 * i + 1,
                         error);
    capture_destroy(capture);
    return done;
}

static bool write_kept(Trial *trial, Error *error) {
    Output file;
    if (!output_open(&file, trial->kept_path, &vouched_file, error))
        return false;
    for (int i = 0; i < FRAMES; i += 2) {
        const Bitmap *picture = draw(trial, trial->game, &trial->frames[i]->scene, error);
        if (!picture) {
            output_discard(&file);
            return false;
        }
        fwrite(picture->pixels, sizeof(Colour), AREA, file.stream);
    }
    return output_commit(&file, error);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static bool run_ffmpeg(const Trial *trial, const char *filter, double *seconds, Error *error) {
    double before = children_seconds();
    bool done = bench_spawn((const char *[]){"ffmpeg",
                                             "-nostdin",
                                             "-y",
                                             "-filter_threads",
                                             "1",
                                             "-f",
                                             "rawvideo",
                                             "-pix_fmt",
                                             "bgra",
                                             "-s",
                                             "1280x800",
                                             "-r",
                                             "10",
                                             "-i",
                                             trial->kept_path,
                                             "-vf",
                                             filter,
                                             "-f",
                                             "rawvideo",
                                             "-pix_fmt",
                                             "bgra",
                                             trial->made_path,
                                             NULL},
                            error);
    *seconds += children_seconds() - before;
    return done;
}

// The kept frames come back too. Scoring them shows that the pictures are in step.
static bool score_ffmpeg(Trial *trial, Error *error) {
    FILE *made = fopen(trial->made_path, "rb");
    bool done = true;
    for (int i = 0; done && i < 2 * SCORED; i++)
        done = made && fread(trial->read_back.pixels, sizeof(Colour), AREA, made) == AREA
                   ? add_score(trial, i % 2 ? &trial->ffmpeg : &trial->passed_on, &trial->read_back,
                               i, error)
                   : error_set(error, ERROR_MISSING, "ffmpeg made only %d pictures", i);
    if (made)
        fclose(made);
    return done;
}

#define SHRINK "scale=320:200:flags=neighbor,format=yuv444p,"

// The filter takes no RGB, so it gets the YUV that keeps every pixel's colour.
static bool try_ffmpeg(Trial *trial, Error *error) {
    return write_kept(trial, error) &&
           run_ffmpeg(trial, SHRINK "fps=20", &trial->shrinking_seconds, error) &&
           run_ffmpeg(trial, SHRINK "minterpolate=fps=20:mi_mode=mci", &trial->small_seconds,
                      error) &&
           run_ffmpeg(trial, "format=yuv444p,fps=20", &trial->passing_seconds, error) &&
           run_ffmpeg(trial, "format=yuv444p,minterpolate=fps=20:mi_mode=mci",
                      &trial->ffmpeg_seconds, error) &&
           score_ffmpeg(trial, error);
}

// Takes the first frame of each game step from `vbl` on.
static bool gather(Trial *trial, Source *source, uint32_t vbl, Error *error) {
    for (int count = 0; count < FRAMES;) {
        Tick tick;
        SourceResult result = source->next(source, &(Input){0}, 0, &tick, error);
        if (result != SOURCE_TICK)
            return result == SOURCE_ENDED &&
                   error_set(error, ERROR_USAGE, "the recording is too short");
        const Frame *frame = tick.frame;
        if (!frame || tick.vbl < vbl || (count && frame->step == trial->frames[count - 1]->step))
            continue;
        if (frame->scene.width * SCALE != WIDTH || frame->scene.height * SCALE != HEIGHT)
            return error_set(error, ERROR_USAGE, "the game's picture is not 320 by 200");
        frame_release(trial->frames[count]);
        trial->frames[count++] = frame_retain(frame);
    }
    return true;
}

static void print_score(const char *name, const Score *score) {
    double pixels = (double)score->pictures * AREA;
    printf("  %-32s %5.1f dB PSNR, %6.2f%% of pixels right\n", name,
           10 * log10(255.0 * 255 * 3 * pixels / score->squared_error),
           100 * score->right / pixels);
}

static void report(const Trial *trial) {
    double ours = trial->our_seconds / trial->burnish.pictures;
    // It may have searched the last gap too, so that one is counted.
    double theirs = (trial->ffmpeg_seconds - trial->passing_seconds) / (STRETCHES * (KEPT - 1));
    printf("  %d frames left out of %d stretches; a pixel within %d levels is right\n",
           trial->burnish.pictures, STRETCHES, RIGHT);
    print_score("with the profile", &trial->burnish);
    print_score("from the pictures alone", &trial->finder);
    print_score("peer: minterpolate (mci)", &trial->ffmpeg);
    print_score("floor: the last frame again", &trial->repeated);
    print_score("check: kept frames, from ffmpeg", &trial->passed_on);
    printf("  a picture takes us %.2f ms of CPU time and minterpolate %.0f ms: 1 to %.0f\n",
           1000 * ours, 1000 * theirs, theirs / ours);
    printf("  from the pictures alone it takes %.2f ms; minterpolate takes %.0f ms at 320x200\n",
           1000 * trial->finder_seconds / trial->finder.pictures,
           1000 * (trial->small_seconds - trial->shrinking_seconds) / (STRETCHES * (KEPT - 1)));
}

bool bench_interpolation(const Subject *subject, Error *error) {
    Trial trial = {.ours = cpu_renderer_create(error), .game = cpu_renderer_create(error)};
    Source *source = replay_open(subject->recording, error);
    bool done = source &&
                presenter_open(&trial.presenter,
                               (ViewOptions){MOTION_LOOKAHEAD, LOOK_ORIGINAL, SCALE}, error) &&
                trial.ours && trial.game && bitmap_resize(&trial.read_back, WIDTH, HEIGHT, error) &&
                path_join(trial.kept_path, subject->folder, "kept.raw", error) &&
                path_join(trial.made_path, subject->folder, "made.raw", error);
    for (int i = 1; done && i <= STRETCHES; i++)
        done = gather(&trial, source, subject->config.vbls * i / (STRETCHES + 1), error) &&
               try_burnish(&trial, error) && try_finder(&trial, error) && try_ffmpeg(&trial, error);
    if (done)
        report(&trial);
    for (int i = 0; i < FRAMES; i++)
        frame_release(trial.frames[i]);
    source_close(source);
    bitmap_free(&trial.read_back);
    renderer_destroy(trial.ours);
    renderer_destroy(trial.game);
    presenter_close(&trial.presenter);
    return done;
}
