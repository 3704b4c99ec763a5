#include "print.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    uint32_t bit;
    const char *name;
} NamedBit;

static void print_bits(uint32_t bits, const NamedBit *names, int count) {
    for (int i = 0; i < count; i++) {
        if (bits & names[i].bit)
            printf(" %s", names[i].name);
        bits &= ~names[i].bit;
    }
    if (bits)
        printf(" unknown=%x", bits);
}

void print_bytes(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
}

void print_image(const char *name, const Image *image) {
    if (image)
        printf(" %s=%s:%dx%d:%016" PRIx64, name,
               image->format == IMAGE_DIRECT ? "direct" : "indexed", image->width, image->height,
               image->key);
}

void print_input(const Input *input) {
    static const NamedBit buttons[] = {{BUTTON_UP, "up"},
                                       {BUTTON_DOWN, "down"},
                                       {BUTTON_LEFT, "left"},
                                       {BUTTON_RIGHT, "right"},
                                       {BUTTON_FIRE, "fire"},
                                       {BUTTON_A, "a"},
                                       {BUTTON_B, "b"},
                                       {BUTTON_START, "start"},
                                       {BUTTON_SELECT, "select"},
                                       {BUTTON_X, "x"},
                                       {BUTTON_Y, "y"},
                                       {BUTTON_L, "l"},
                                       {BUTTON_R, "r"},
                                       {BUTTON_L2, "l2"},
                                       {BUTTON_R2, "r2"},
                                       {BUTTON_L3, "l3"},
                                       {BUTTON_R3, "r3"},
                                       {BUTTON_FIRE2, "fire2"},
                                       {BUTTON_MOUSE_LEFT, "mouse:left"},
                                       {BUTTON_MOUSE_RIGHT, "mouse:right"}};
    print_bits(input->buttons, buttons, COUNT_OF(buttons));
    for (int i = 0; i < COUNT_OF(input->other_pads); i++) {
        if (input->other_pads[i])
            printf(" p%d:", i + 2);
        print_bits(input->other_pads[i], buttons, COUNT_OF(buttons));
    }
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(input, key))
            printf(" key:%d", key);
    if (input->mouse_x || input->mouse_y)
        printf(" mouse:%d,%d", input->mouse_x, input->mouse_y);
    if (input->disk)
        printf(" disk:%d", input->disk);
}

static void print_pair(const char *name, Vec2 pair) {
    if (pair.x || pair.y)
        printf(" %s=%.9g,%.9g", name, pair.x, pair.y);
}

static void print_unless(const char *name, uint64_t number, uint64_t usual) {
    if (number != usual)
        printf(" %s=0x%" PRIx64, name, number);
}

static void print_channel(const Channel *channel) {
    static const char *const easings[] = {
        [EASE_LINEAR] = "linear", [EASE_IN] = "in", [EASE_OUT] = "out", [EASE_IN_OUT] = "in_out"};
    const Effect *target = &channel->target;
    if (channel->handle)
        printf(" channel=%u.%u to=%.9g,%.9g*%.9g:%06x:%d in=%.9g:%s", channel->handle,
               channel->generation, target->offset.x, target->offset.y, target->scale, target->tint,
               target->alpha, channel->duration, easings[channel->easing]);
}

void print_quad(const Quad *quad) {
    static const char *const classes[] = {[CLASS_OBJECT] = "object",
                                          [CLASS_TERRAIN] = "terrain",
                                          [CLASS_BACKGROUND] = "background",
                                          [CLASS_STAR] = "star",
                                          [CLASS_ZOOM] = "zoom",
                                          [CLASS_HUD] = "hud",
                                          [CLASS_RESIDUAL] = "residual"};
    static const NamedBit flags[] = {
        {QUAD_FLIP_X, "flip_x"},         {QUAD_FLIP_Y, "flip_y"},
        {QUAD_SILHOUETTE, "silhouette"}, {QUAD_WRITES_DEPTH, "writes_depth"},
        {QUAD_FINISHED, "finished"},     {QUAD_ADDITION, "addition"},
        {QUAD_GUESSED_ID, "guessed_id"}, {QUAD_FOUND, "found"},
        {QUAD_PACK_ONLY, "pack_only"},   {QUAD_AT_REST, "at_rest"}};
    printf(" %s", classes[quad->motion]);
    print_unless("id", quad->id, 0);
    print_image("image", quad->image);
    print_image("context", quad->context);
    print_pair("anchor", quad->anchor);
    print_pair("origin", quad->origin);
    print_pair("size", quad->size);
    printf(" clip=%d,%d,%d,%d", quad->clip.left, quad->clip.top, quad->clip.right,
           quad->clip.bottom);
    print_pair("source", quad->source);
    print_pair("wrap", quad->wrap);
    print_pair("phase", quad->phase);
    print_pair("parallax", quad->parallax);
    print_unless("camera", quad->camera, 0);
    print_bits(quad->flags, flags, COUNT_OF(flags));
    print_unless("palette", quad->palette, 0);
    print_unless("ink", quad->ink, 0);
    print_unless("alpha", quad->alpha, 255);
    print_unless("alpha_test", quad->alpha_test, 0);
    print_unless("tint", quad->tint, 0xffffff);
    print_channel(&quad->channel);
}
