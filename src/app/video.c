#include "app/video.h"

#include "base/file.h"
#include "base/numbers.h"
#include "stream/source.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SOUND_DESCRIPTOR = 3 };

typedef struct {
    const char *ending, *format;
    const char *codec[12];
    bool has_sound;
    const char *most_fps; // NULL for any
} Container;

// Players assume BT.709 for large pictures, and ffmpeg would silently convert by BT.601.
#define COLOURS "-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"
#define H264                                                                                       \
    { "-c:v", "libx264", "-preset", "veryfast", "-crf", "17", COLOURS }

static const Container containers[] = {
    {".mp4", "mp4", H264, true},
    {".mkv", "matroska", H264, true},
    {".mov", "mov", H264, true},
    {".avi", "avi", H264, true},
    {".webm", "webm", {"-deadline", "realtime", "-crf", "24", "-b:v", "0", COLOURS}, true},
    // Browsers show a picture for a tenth of a second if it asks for less than two hundredths.
    {".gif",
     "gif",
     {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"},
     false,
     "50"},
};

static const Container *container_of(const char *path) {
    for (int i = 0; i < COUNT_OF(containers); i++)
        if (path_ends_with(path, containers[i].ending))
            return &containers[i];
    return NULL;
}

bool path_names_a_video(const char *path) {
    return container_of(path) != NULL;
}

double video_cap_fps(const char *path, double fps) {
    const Container *container = container_of(path);
    return container && container->most_fps ? fmin(fps, strtod(container->most_fps, NULL)) : fps;
}

static const char **append(const char **next, const char *const *more, int count) {
    for (int i = 0; i < count && more[i]; i++)
        *next++ = more[i];
    return next;
}

static int spawn_encoder(Video *video, const char **arguments, int pictures, FILE *sound) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pictures, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    if (sound)
        posix_spawn_file_actions_adddup2(&actions, fileno(sound), SOUND_DESCRIPTOR);
    int failure =
        posix_spawnp(&video->encoder, "ffmpeg", &actions, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        video->encoder = 0;
    return failure;
}

bool video_open(Video *video, const char *path, int width, int height, double fps, FILE *sound,
                Error *error) {
    const Container *container = container_of(path);
    // Made by us, so that a bad path is reported in our words, before any work.
    DraftFile draft;
    if (!draft_open(&draft, path, error))
        return false;
    fclose(draft.stream);
    memcpy(video->path, draft.path, PATH_MAX);
    memcpy(video->draft, draft.temporary, PATH_MAX);

    char size[32], rate[32], sample_rate[16], target[PATH_MAX + 8];
    snprintf(size, sizeof size, "%dx%d", width, height);
    snprintf(rate, sizeof rate, "%.9g", fps);
    snprintf(sample_rate, sizeof sample_rate, "%d", SOUND_RATE);
    // The prefix keeps a name with a colon or a leading dash a file's name.
    snprintf(target, sizeof target, "file:%s", video->draft);
    const char *from_pictures[] = {"ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt",
                                   "bgr0",   "-s", size,    "-r", rate, "-i",       "pipe:0"};
    const char *from_sound[] = {"-f", "s16le", "-ar", sample_rate, "-ac", "2", "-i", "pipe:3"};
    const char *arguments[48] = {0};
    const char **next = append(arguments, from_pictures, COUNT_OF(from_pictures));
    if (sound && container->has_sound)
        next = append(next, from_sound, COUNT_OF(from_sound));
    next = append(next, container->codec, COUNT_OF(container->codec));
    if (container->most_fps)
        next = append(next, (const char *[]){"-fpsmax", container->most_fps}, 2);
    append(next, (const char *[]){"-f", container->format, target}, 3);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, ERROR_FILE, "cannot make a pipe: %m");
    int failure = spawn_encoder(video, arguments, ends[0], sound);
    close(ends[0]);
    video->pictures = fdopen(ends[1], "wb");
    if (failure)
        return error_set(error, ERROR_MISSING, "cannot run ffmpeg, which makes videos: %s",
                         strerror(failure));
    return video->pictures || error_no_memory(error);
}

bool video_add(Video *video, const Bitmap *picture, Error *error) {
    for (int y = 0; y < picture->height; y++)
        fwrite(picture->pixels + (size_t)y * picture->stride, sizeof(Colour), picture->width,
               video->pictures);
    return !ferror(video->pictures) ||
           error_set(error, ERROR_FILE, "ffmpeg stopped while making %s", video->path);
}

static bool wait_for_encoder(Video *video) {
    if (video->pictures)
        fclose(video->pictures);
    video->pictures = NULL;
    int status = 0;
    while (video->encoder && waitpid(video->encoder, &status, 0) < 0 && errno == EINTR)
        continue;
    video->encoder = 0;
    return status == 0;
}

bool video_finish(Video *video, Error *error) {
    if (!wait_for_encoder(video))
        return error_set(error, ERROR_FILE, "ffmpeg failed to make %s", video->path);
    return rename(video->draft, video->path) == 0 ||
           error_set(error, ERROR_FILE, "cannot write %s: %m", video->path);
}

void video_close(Video *video) {
    if (video->encoder)
        kill(video->encoder, SIGKILL);
    wait_for_encoder(video);
    if (video->draft[0])
        unlink(video->draft);
}
