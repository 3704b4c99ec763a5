#include "support/stage_set.h"

#include "support/test.h"

#include <math.h>
#include <stdlib.h>

Quad test_quad(MotionClass motion, uint64_t id, float x, float y) {
    Quad quad = quad_at(NULL, x, y);
    quad.size = (Vec2){16, 16};
    quad.clip = (Box){0, 0, 320, 192};
    quad.motion = motion;
    quad.id = id;
    quad.camera = motion == CLASS_TERRAIN;
    return quad;
}

const Frame *test_frame(uint32_t step, double time, float camera_y, const Quad *quads, int count) {
    static const Colour palette[] = {0xff000000, 0xffffffff};
    const Frame *frame = frame_create(
        &(Frame){.time = time,
                 .vbl = (uint32_t)lround(time * 50),
                 .step = step,
                 .cameras = {{true, {0, camera_y}}},
                 .scene = {320, 200, palette[0], palette, 2, quads, count, "level=2"}});
    assert_non_null(frame);
    return frame;
}

const Image *test_image(uint64_t *seed, int width, int height, int colours, int clear_share) {
    uint8_t *pixels = malloc((size_t)width * height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = random_between(seed, 0, 99) < clear_share
                        ? IMAGE_CLEAR
                        : random_between(seed, 0, colours - 1);
    const Image *image = image_create(IMAGE_INDEXED, width, height, pixels);
    free(pixels);
    return image;
}
