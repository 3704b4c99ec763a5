#include "api/small_stage.h"

#include "support/scratch.h"

burnish_stage *stage;
burnish_image *white;
uint32_t pixels[PITCH * PICTURE];

int start_stage(void **state) {
    (void)state;
    burnish_stage_options options = burnish_default_stage_options();
    options.width = options.height = SIDE;
    options.scale = SCALE;
    options.game = "Squares";
    return burnish_stage_create(&options, &stage) ||
           burnish_image_create_indexed(2, 2, (uint8_t[]){1, 1, 1, 1}, &white) ||
           burnish_set_palette(stage, (uint32_t[]){0, 0xffffff, 0xff0000}, 3);
}

int stop_stage(void **state) {
    (void)state;
    burnish_image_release(white);
    burnish_stage_destroy(stage);
    return 0;
}

burnish_quad square(float x, uint32_t channel) {
    burnish_quad quad = burnish_default_quad();
    quad.image = white;
    quad.x = x;
    quad.channel = channel;
    return quad;
}

void draw(burnish_quad quad) {
    assert_ok(burnish_draw(stage, &quad));
}

uint32_t pixel_at(double time, int x) {
    assert_ok(burnish_render(stage, time, pixels, PITCH * sizeof *pixels));
    return pixels[x] & 0xffffff;
}

void assert_fails(burnish_result result, burnish_result wanted, const char *words) {
    assert_int_equal(result, wanted);
    assert_contains(burnish_last_error(stage), words);
}
