// Prints the inside of a small reel that has a quad of every class, for the fuzzer to start from.
#include "record/reel.h"
#include "support/stage_set.h"

#include <stdio.h>

enum { SIDE = 4, CONTEXT = SIDE + 2 * QUAD_CONTEXT_MARGIN };

int main(void) {
    uint64_t seed = 1;
    const Image *image = test_image(&seed, SIDE, SIDE, 2, 30),
                *context = test_image(&seed, CONTEXT, CONTEXT, 2, 30);
    const Image *picture = image_create(IMAGE_DIRECT, 2, 1, (Colour[]){0xff000000, 0xff102030});
    ReelWriter writer = {0};
    Buffer entries = {0};
    for (uint32_t vbl = 1; vbl <= 3; vbl++) {
        Quad quads[CLASS_COUNT];
        for (int i = 0; i < CLASS_COUNT; i++) {
            quads[i] = test_quad(i, i + 1, (float)(vbl * i), 2);
            quads[i].image = i == CLASS_HUD ? picture : image;
            quads[i].context = i == CLASS_TERRAIN ? context : NULL;
            quads[i].wrap.y = SIDE;
            quads[i].channel = (Channel){i % 2, vbl, {{1, 1}, 2, 0x808080, 9}, 0.1f, EASE_IN};
        }
        const Frame *frame = test_frame(vbl, vbl / 50.0, (float)vbl, quads, CLASS_COUNT);
        Frame small = *frame;
        small.scene.width = small.scene.height = 24;
        small.picture = picture;
        reel_write_tick(&writer,
                        &(Tick){.time = small.time,
                                .vbl = vbl,
                                .frame = &small,
                                .sound = (int16_t[]){1, 2},
                                .sound_pairs = 1},
                        &entries);
        frame_release(frame);
    }
    fwrite(entries.bytes, 1, entries.size, stdout);
    buffer_free(&entries);
    reel_writer_free(&writer);
    image_release(image);
    image_release(context);
    image_release(picture);
    return 0;
}
