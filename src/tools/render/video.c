#include "tools/render/video.h"

#include "base/numbers.h"
#include "base/phrase.h"
#include "stream/source.h"
#include "tools/render/yuv.h"

#include <endian.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SEAL_LENGTH = 24, PIPE_BYTES = 1 << 20 };

static void seal_after(Buffer *ending, const char *header, size_t size, uint64_t hash) {
    char text[SEAL_LENGTH + 1];
    snprintf(text, sizeof text, SEAL_FORMAT, hash);
    buffer_append(ending, header, size);
    buffer_append(ending, text, SEAL_LENGTH);
}

// Each format has a kind of block that players skip.
static void seal_mp4(Buffer *ending, uint64_t hash) {
    seal_after(ending, (char[]){0, 0, 0, 8 + SEAL_LENGTH, 'f', 'r', 'e', 'e'}, 8, hash);
}

static void seal_matroska(Buffer *ending, uint64_t hash) {
    seal_after(ending, (char[]){(char)0xec, (char)(0x80 | SEAL_LENGTH)}, 2, hash);
}

// There it belongs within the segment, whose size is the 56 bits after this mark.
static bool make_room_in_segment(int file) {
    static const char mark[] = "\x18\x53\x80\x67\x01";
    uint8_t start[128];
    uint8_t *at = pread(file, start, sizeof start, 0) == sizeof start
                      ? memmem(start, sizeof start - sizeof(uint64_t), mark, strlen(mark))
                      : NULL;
    if (!at)
        return true;
    uint64_t size;
    memcpy(&size, at + 4, sizeof size);
    size = htobe64(be64toh(size) + 2 + SEAL_LENGTH);
    return pwrite(file, &size, sizeof size, at + 4 - start) == sizeof size;
}

static void seal_avi(Buffer *ending, uint64_t hash) {
    seal_after(ending, (char[]){'J', 'U', 'N', 'K', SEAL_LENGTH, 0, 0, 0}, 8, hash);
}

// A comment, before the semicolon that ends the file.
static void seal_gif(Buffer *ending, uint64_t hash) {
    seal_after(ending, (char[]){'!', (char)0xfe, SEAL_LENGTH}, 3, hash);
    buffer_append(ending, "\0;", 2);
}

typedef struct {
    const char *ending, *format;
    OutputKind kind;
    const char *filter, *codec[18];
    bool has_palette; // then it has no sound either, and is given RGB
    int most_fps;     // 0 for any
} Container;

#define STRANGER "not a video that Burnish wrote, or has been edited"
#define AS_YUV "setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1"
#define TAGS                                                                                       \
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",             \
        "-color_range", "tv"
#define H264 "-c:v", "libx264", "-preset", "superfast", "-crf", "20", TAGS

static const Container containers[] = {
    {".mp4", "mp4", {STRANGER, .seal = seal_mp4}, AS_YUV, {H264}},
    {".mkv", "matroska", {STRANGER, .seal = seal_matroska}, AS_YUV, {H264}},
    {".mov", "mov", {STRANGER, .seal = seal_mp4}, AS_YUV, {H264}},
    // It has no times of its own for pictures, so those that are stored out of order would come
    // late.
    {".avi", "avi", {STRANGER, .seal = seal_avi}, AS_YUV, {H264, "-bf", "0"}},
    {".webm",
     "webm",
     {STRANGER, .seal = seal_matroska},
     AS_YUV,
     {"-deadline", "realtime", "-crf", "24", "-b:v", "0", TAGS}},
    // Browsers show a picture for a tenth of a second if it asks for less than two hundredths.
    {".gif",
     "gif",
     {STRANGER, .seal = seal_gif, .sealed_over = 1},
     "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
     {NULL},
     true,
     50},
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
    return container && container->most_fps ? fmin(fps, container->most_fps) : fps;
}

bool video_may_replace(const char *path, Error *error) {
    return output_may_replace(path, &container_of(path)->kind, error);
}

static const char **append(const char **next, const char *const *more, int count) {
    for (int i = 0; i < count && more[i]; i++)
        *next++ = more[i];
    return next;
}

bool video_open(Video *video, const char *path, int width, int height, int shown, double fps,
                FILE *sound, Error *error) {
    const Container *container = container_of(path);
    if (!output_open(&video->output, path, &container->kind, error))
        return false;

    char size[32], rate[32], sample_rate[16];
    video->takes_yuv = !container->has_palette;
    int unit = video->takes_yuv ? 2 : 1;
    width = round_up(width, unit), height = round_up(height, unit), shown = round_up(shown, unit);
    snprintf(size, sizeof size, "%dx%d", width, height);
    const char *pixels = video->takes_yuv ? "yuv420p" : "bgr0";
    snprintf(rate, sizeof rate, "%.9g", fps);
    snprintf(sample_rate, sizeof sample_rate, "%d", SOUND_RATE);
    // Without -xerror, ffmpeg ends with status 0 when the end of the file does not fit on the disk.
    const char *from_pictures[] = {"ffmpeg", "-v",       "error",    "-xerror", "-y",
                                   "-f",     "rawvideo", "-pix_fmt", pixels,    "-s",
                                   size,     "-r",       rate,       "-i",      "pipe:0"};
    const char *from_sound[] = {"-f", "s16le", "-ar", sample_rate, "-ac", "2", "-i", "pipe:3"};
    const char *arguments[64] = {0};
    const char **next = append(arguments, from_pictures, COUNT_OF(from_pictures));
    if (sound && !container->has_palette)
        next = append(next, from_sound, COUNT_OF(from_sound));
    Phrase filter = phrase_of("%s", container->filter);
    if (shown != width && video->takes_yuv)
        phrase_add(&filter, ",", "scale=%d:%d,setsar=1", shown, height);
    else if (shown != width)
        filter = phrase_of("scale=%d:%d,setsar=1,%s", shown, height, container->filter);
    next = append(next, (const char *[]){"-vf", filter.text}, 2);
    next = append(next, container->codec, COUNT_OF(container->codec));
    append(next, (const char *[]){"-f", container->format, "file:/proc/self/fd/4"}, 3);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, ERROR_FILE, "cannot make a pipe: %m");
    // In the usual 64 KiB, each side would wait for the other many times a picture.
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
    int files[] = {ends[0], PROCESS_LOG, PROCESS_LOG, sound ? fileno(sound) : PROCESS_NOTHING,
                   video->output.file};
    bool runs = process_start(&video->encoder, arguments, NULL, files, COUNT_OF(files)) ||
                error_set(error, ERROR_MISSING, "cannot run ffmpeg, which makes videos: %m");
    close(ends[0]);
    video->pictures = fdopen(ends[1], "wb");
    return runs && (video->pictures || error_no_memory(error));
}

static bool wait_for_encoder(Video *video) {
    if (video->pictures)
        fclose(video->pictures);
    video->pictures = NULL;
    return process_wait(&video->encoder) == 0;
}

static bool explain_failure(const Video *video, Error *error) {
    return error_set(error, ERROR_FILE, "ffmpeg failed to make %s%s", video->output.name,
                     process_last_words(&video->encoder, ": ").text);
}

bool video_add(Video *video, const Bitmap *picture, Error *error) {
    if (video->takes_yuv && !yuv_convert(picture, &video->planes))
        return error_no_memory(error);
    if (video->takes_yuv)
        fwrite(video->planes.bytes, 1, video->planes.size, video->pictures);
    for (int y = 0; !video->takes_yuv && y < picture->height; y++)
        fwrite(picture->pixels + (size_t)y * picture->stride, sizeof(Colour), picture->width,
               video->pictures);
    if (!ferror(video->pictures))
        return true;
    wait_for_encoder(video);
    return explain_failure(video, error);
}

bool video_finish(Video *video, Error *error) {
    Output *output = &video->output;
    if (!wait_for_encoder(video))
        return explain_failure(video, error);
    if (output->kind->seal == seal_matroska && !make_room_in_segment(output->file))
        return error_set(error, ERROR_FILE, "cannot write %s: %m", output->name);
    return output_commit(output, error);
}

void video_close(Video *video) {
    process_close(&video->encoder);
    wait_for_encoder(video);
    output_discard(&video->output);
    buffer_free(&video->planes);
}
