#include "finder/picture.h"

#include "base/hash.h"

#include <stdlib.h>

Picture *picture_create(int width, int height, uint32_t vbl) {
    Grid grid = grid_of_size(width, height);
    Picture *picture = malloc(sizeof *picture);
    Tone *tones = picture ? plane_create(grid) : NULL;
    if (!tones) {
        free(picture);
        return NULL;
    }
    plane_fill_margin(grid, tones, TONE_UNSEEN);
    *picture = (Picture){1, grid, vbl, .tones = tones};
    return picture;
}

void picture_seal(Picture *picture) {
    Grid grid = picture->grid;
    picture->key = XXH3_64bits_withSeed(picture->tones, sizeof(Tone) * grid.end, grid.width) | 1;
}

Picture *picture_retain(Picture *picture) {
    if (picture)
        picture->references++;
    return picture;
}

void picture_release(Picture *picture) {
    if (!picture || --picture->references)
        return;
    plane_free(picture->grid, picture->tones);
    free(picture);
}
