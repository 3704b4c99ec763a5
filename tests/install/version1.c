// Stands for the programs that were built against version 1.0. Nothing here may ever change.
#include <burnish/gl.h>
#include <burnish/packs.h>

#include <stdio.h>

typedef void Function(void);
#define FUNCTION(name) (Function *)burnish_##name

Function *const functions[] = {FUNCTION(channel_alpha),
                               FUNCTION(channel_colour),
                               FUNCTION(channel_forget),
                               FUNCTION(channel_offset),
                               FUNCTION(channel_scale),
                               FUNCTION(channel_scale_percent),
                               FUNCTION(channel_start),
                               FUNCTION(cut),
                               FUNCTION(draw),
                               FUNCTION(end_frame),
                               FUNCTION(foresee_frame),
                               FUNCTION(gl_release),
                               FUNCTION(gl_render),
                               FUNCTION(image_create_argb),
                               FUNCTION(image_create_indexed),
                               FUNCTION(image_release),
                               FUNCTION(init_pack_options),
                               FUNCTION(init_quad),
                               FUNCTION(init_stage_options),
                               FUNCTION(last_error),
                               FUNCTION(render),
                               FUNCTION(result_text),
                               FUNCTION(set_art),
                               FUNCTION(set_camera),
                               FUNCTION(set_motion),
                               FUNCTION(set_packs),
                               FUNCTION(set_palette),
                               FUNCTION(stage_create),
                               FUNCTION(stage_destroy),
                               FUNCTION(start_recording),
                               FUNCTION(stop_recording),
                               FUNCTION(version)};

#define QUAD(field) offsetof(burnish_quad, field)
#define STAGE(field) offsetof(burnish_stage_options, field)
#define PACK(field) offsetof(burnish_pack_options, field)

// Each as it is, and as it was with pointers of 8 bytes.
static const size_t numbers[][2] = {{QUAD(image), 8},
                                    {QUAD(motion_class), 16},
                                    {QUAD(id), 24},
                                    {QUAD(x), 32},
                                    {QUAD(origin_x), 40},
                                    {QUAD(width), 48},
                                    {QUAD(clip_left), 56},
                                    {QUAD(source_x), 72},
                                    {QUAD(wrap_x), 80},
                                    {QUAD(phase_x), 88},
                                    {QUAD(parallax_x), 96},
                                    {QUAD(camera), 104},
                                    {QUAD(flags), 108},
                                    {QUAD(tint), 112},
                                    {QUAD(ink), 116},
                                    {QUAD(alpha), 117},
                                    {QUAD(alpha_test), 118},
                                    {QUAD(channel), 120},
                                    {QUAD(palette), 124},
                                    {STAGE(width), 8},
                                    {STAGE(scale), 16},
                                    {STAGE(game), 24},
                                    {PACK(paths), 8},
                                    {PACK(count), 16},
                                    {PACK(live), 20},
                                    {PACK(complain), 24},
                                    {PACK(context), 32},
                                    {sizeof(burnish_clock), 8},
                                    {BURNISH_ERROR_GRAPHICS, 5},
                                    {BURNISH_MOTION_LOOKAHEAD, 4},
                                    {BURNISH_ART_HD, 1},
                                    {BURNISH_CLASS_HUD, 5},
                                    {BURNISH_ADDITION, 32},
                                    {BURNISH_EASE_IN_OUT, 3}};

int main(void) {
    for (size_t i = 0; sizeof(void *) == 8 && i < sizeof numbers / sizeof *numbers; i++)
        if (numbers[i][0] != numbers[i][1]) {
            fprintf(stderr, "number %zu is %zu, but was %zu\n", i, numbers[i][0], numbers[i][1]);
            return 1;
        }
    int version = burnish_version();
    printf("%d.%d.%d\n", version / 10000, version / 100 % 100, version % 100);
    return 0;
}
