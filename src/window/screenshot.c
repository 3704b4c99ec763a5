#include "window/screenshot.h"

#include "stream/scene.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static void *save(void *context) {
    Screenshot *shot = context;
    char stamp[32], name[64];
    struct tm local;
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &local));
    snprintf(name, sizeof name, "burnish-%s.png", stamp);
    for (int number = 2; access(name, F_OK) == 0; number++)
        snprintf(name, sizeof name, "burnish-%s-%d.png", stamp, number);
    if ((shot->width == shot->picture.width ||
         bitmap_resample(&shot->picture, shot->width, shot->picture.height, &shot->outcome)) &&
        bitmap_write_png(&shot->picture, name, &shot->outcome))
        error_set(&shot->outcome, ERROR_NONE, "Saved %s", name);
    shot->finished = true;
    return NULL;
}

void screenshot_begin(Screenshot *shot, const Bitmap *picture, float pixel_shape) {
    if (shot->started)
        return;
    shot->width = shown_width(picture->width, pixel_shape);
    if (!bitmap_duplicate(&shot->picture, picture, &shot->outcome)) {
        shot->finished = true;
        return;
    }
    shot->started = pthread_create(&shot->thread, NULL, save, shot) == 0;
    if (!shot->started)
        save(shot);
}

const char *screenshot_poll(Screenshot *shot) {
    if (!shot->finished)
        return NULL;
    screenshot_close(shot);
    shot->finished = false;
    return shot->outcome.message;
}

void screenshot_close(Screenshot *shot) {
    if (shot->started)
        pthread_join(shot->thread, NULL);
    shot->started = false;
    bitmap_free(&shot->picture);
}
