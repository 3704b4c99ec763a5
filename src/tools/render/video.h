// A video file, made by ffmpeg as a child process. It appears whole or not at all.
#pragma once

#include "art/bitmap.h"
#include "base/process.h"

typedef struct {
    Process encoder;
    FILE *pictures;
    Output output;
    bool takes_yuv;
    Buffer planes;
} Video;

bool path_names_a_video(const char *path);
// `fps`, or less if that kind of file cannot show so many pictures a second.
double video_cap_fps(const char *path, double fps);

bool video_may_replace(const char *path, Error *error);
// Pictures are stretched to the width `shown`. `sound` is NULL, or a file of raw samples at
// SOUND_RATE. Close the zeroed video even if this fails.
bool video_open(Video *video, const char *path, int width, int height, int shown, double fps,
                FILE *sound, Error *error);
bool video_add(Video *video, const Bitmap *picture, Error *error);
bool video_finish(Video *video, Error *error);
// Discards a video that was not finished.
void video_close(Video *video);
