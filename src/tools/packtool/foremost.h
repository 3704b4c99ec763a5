// Which quad the player sees at each pixel of a scene. Zeroed, it is ready.
#pragma once

#include "base/buffer.h"
#include "stream/scene.h"

typedef struct {
    Buffer numbers; // a uint16_t for each pixel: the quad's number from 1, or 0
    int width;
} Foremost;

// Leaves out what is not the game's own. False when memory runs out.
bool foremost_find(Foremost *foremost, const Scene *scene);
void foremost_free(Foremost *foremost);

// NULL where only the backdrop shows.
static inline const Quad *foremost_at(const Foremost *foremost, const Scene *scene, int x, int y) {
    int number = BUFFER_ITEMS(foremost->numbers, uint16_t)[y * foremost->width + x];
    return number ? &scene->quads[number - 1] : NULL;
}

// The pixel of its image that a quad with this box shows at a point of the screen.
Point quad_pixel_at(const Quad *quad, Box box, int x, int y);
