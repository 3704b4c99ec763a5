#include "annotate/overlay_marks.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { DIGIT_WIDTH = 3, DIGIT_HEIGHT = 5 };
enum { TAG_WIDTH = 2 * DIGIT_WIDTH + 3, TAG_HEIGHT = DIGIT_HEIGHT + 2 }; // dots

// A row is an octal digit. Type this small is sharper as dots than from a font.
static const uint16_t digits[16] = {075557, 026227, 071747, 071717, 055711, 074717, 074757, 071122,
                                    075757, 075717, 025755, 044757, 034443, 011757, 074647, 074644};

static void add_quad(const Pen *pen, const Image *image, Box box) {
    float scale = (float)pen->scale;
    Quad quad = quad_at(image, ((float)box.left + 0.5f) / scale, ((float)box.top + 0.5f) / scale);
    quad.size =
        (Vec2){(float)(box.right - box.left) / scale, (float)(box.bottom - box.top) / scale};
    quad.clip = pen->clip;
    quad.motion = CLASS_HUD;
    quad.flags = image ? QUAD_FINISHED : 0;
    quad.palette = image ? 0 : pen->white;
    quad.tint = pen->colour;
    quad.alpha = pen->alpha;
    if (!box_is_empty(box))
        buffer_append(pen->quads, &quad, sizeof quad);
}

void pen_fill(const Pen *pen, Box box) {
    add_quad(pen, NULL, box);
}

void pen_outline(const Pen *pen, Box box, int width) {
    int top = box.top + width, bottom = box.bottom - width;
    pen_fill(pen, (Box){box.left, box.top, box.right, top});
    pen_fill(pen, (Box){box.left, bottom, box.right, box.bottom});
    pen_fill(pen, (Box){box.left, top, box.left + width, bottom});
    pen_fill(pen, (Box){box.right - width, top, box.right, bottom});
}

void pen_paste(const Pen *pen, const Image *image, int x, int y) {
    if (image)
        add_quad(pen, image, (Box){x, y, x + image->width, y + image->height});
}

static bool tag_has_ink(uint8_t name, int x, int y) {
    int column = x % (DIGIT_WIDTH + 1) - 1, row = y - 1;
    if (column < 0 || row < 0 || row >= DIGIT_HEIGHT)
        return false;
    int digit = digits[x <= DIGIT_WIDTH ? name >> 4 : name & 15];
    return digit >> (DIGIT_WIDTH * (DIGIT_HEIGHT - row) - 1 - column) & 1;
}

static const Image *create_tag(int dot, uint8_t name, bool dark) {
    int width = TAG_WIDTH * dot, height = TAG_HEIGHT * dot;
    Colour *pixels = malloc(sizeof(Colour) * width * height);
    if (!pixels)
        return NULL;
    for (int i = 0; i < width * height; i++)
        pixels[i] =
            tag_has_ink(name, i % width / dot, i / width / dot) == dark ? 0xffffffff : 0xff101010;
    const Image *image = image_create(IMAGE_DIRECT, width, height, pixels);
    free(pixels);
    return image;
}

const Image *tags_get(Tags *tags, int scale, uint8_t name, bool dark) {
    int dot = max_int(scale / 2, 1);
    if (dot != tags->dot)
        tags_free(tags);
    tags->dot = dot;
    const Image **image = &tags->images[dark][name];
    if (!*image)
        *image = create_tag(dot, name, dark);
    return *image;
}

void tags_free(Tags *tags) {
    for (int i = 0; i < 2 * TAG_NAMES; i++)
        image_release(tags->images[i / TAG_NAMES][i % TAG_NAMES]);
    *tags = (Tags){0};
}
