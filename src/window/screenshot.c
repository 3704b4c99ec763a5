#include "window/screenshot.h"

#include "stream/scene.h"
#include "window/dated_name.h"

static void *save(void *context) {
    Screenshot *shot = context;
    Phrase name = dated_name(time(NULL), ".png");
    if ((shot->width == shot->picture.width ||
         bitmap_resample(&shot->picture, shot->width, shot->picture.height, &shot->outcome)) &&
        bitmap_write_png(&shot->picture, name.text, &shot->outcome))
        error_set(&shot->outcome, ERROR_NONE, "Saved %s", name.text);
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
