#include "pixman_peer.h"

#include "render/blit.h"

#include <stdlib.h>

// One call of pixman, with its images made beforehand.
typedef struct {
    pixman_image_t *source, *mask;
    int x, y;
    Box box;
} Call;

static pixman_image_t *image_of(const Bitmap *bitmap) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, bitmap->width, bitmap->height, bitmap->pixels,
                                    bitmap->stride * (int)sizeof(Colour));
}

static pixman_image_t *solid_of(Colour colour) {
    return pixman_image_create_solid_fill(
        &(pixman_color_t){(colour >> 16 & 0xff) * 0x101, (colour >> 8 & 0xff) * 0x101,
                          (colour & 0xff) * 0x101, (colour >> 24) * 0x101});
}

static pixman_fixed_t step_of(BlitAxis axis) {
    return (pixman_fixed_t)((int64_t)axis.step * pixman_fixed_1 / axis.unit);
}

// Pixman maps the centres of pixels.
static pixman_fixed_t origin_of(BlitAxis axis, bool filtered) {
    int64_t start = (int64_t)axis.start * pixman_fixed_1 / axis.unit;
    int centre = filtered                     ? pixman_fixed_1 / 2
                 : axis.unit < BLIT_FIXED_ONE ? abs(step_of(axis)) / 2
                                              : 1;
    return (pixman_fixed_t)(start + centre - step_of(axis) / 2);
}

static void set_sampling(pixman_image_t *image, BlitAxis x, BlitAxis y, bool filtered) {
    pixman_transform_t transform = {{{step_of(x), 0, origin_of(x, filtered)},
                                     {0, step_of(y), origin_of(y, filtered)},
                                     {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(image, &transform);
    pixman_image_set_repeat(image, PIXMAN_REPEAT_PAD);
    pixman_image_set_filter(image, filtered ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST, NULL,
                            0);
}

static void add_call(void *context, const Blit *blit) {
    Call call = {.box = blit->box};
    call.source = blit->art ? image_of(&blit->art->bitmap) : solid_of(blit->colour);
    if (blit->art && blit->colour != ~0u) {
        call.mask = solid_of(blit->colour);
        pixman_image_set_component_alpha(call.mask,
                                         blit->colour != (blit->colour >> 24) * 0x01010101u);
    }
    if (blit->art && step_of(blit->x) == pixman_fixed_1 && step_of(blit->y) == pixman_fixed_1 &&
        !blit->filtered) {
        call.x = blit->x.start / blit->x.unit;
        call.y = blit->y.start / blit->y.unit;
    } else if (blit->art) {
        set_sampling(call.source, blit->x, blit->y, blit->filtered);
    }
    buffer_append(context, &call, sizeof call);
}

static void drop_image(pixman_image_t *image) {
    if (image)
        pixman_image_unref(image);
}

static void drop_calls(Buffer *calls) {
    for (int i = 0; i < BUFFER_COUNT(*calls, Call); i++) {
        const Call *call = &BUFFER_ITEMS(*calls, Call)[i];
        drop_image(call->source);
        drop_image(call->mask);
    }
    calls->size = 0;
}

bool pixman_peer_plan(PixmanPeer *peer, const Scene *scene, ArtCache *cache, int scale,
                      Error *error) {
    drop_calls(&peer->calls);
    return scene_to_blits(scene, cache, &(DrawOptions){scale, ART_HD}, add_call, NULL, &peer->calls,
                          error) &&
           (!peer->calls.failed || error_no_memory(error));
}

void pixman_peer_draw(const PixmanPeer *peer) {
    for (int i = 0; i < BUFFER_COUNT(peer->calls, Call); i++) {
        const Call *call = &BUFFER_ITEMS(peer->calls, Call)[i];
        Box box = call->box;
        pixman_image_composite32(PIXMAN_OP_OVER, call->source, call->mask, peer->canvas, call->x,
                                 call->y, 0, 0, box.left, box.top, box.right - box.left,
                                 box.bottom - box.top);
    }
}

void pixman_peer_fit(const PixmanPeer *peer) {
    Box place = peer->place;
    pixman_image_composite32(PIXMAN_OP_SRC, peer->fitted, NULL, peer->window, 0, 0, 0, 0,
                             place.left, place.top, place.right - place.left,
                             place.bottom - place.top);
}

bool pixman_peer_open(PixmanPeer *peer, const Bitmap *canvas, const Bitmap *window, Error *error) {
    int width = canvas->width * window->height / canvas->height, left = (window->width - width) / 2;
    *peer = (PixmanPeer){.canvas = image_of(canvas),
                         .fitted = image_of(canvas),
                         .window = image_of(window),
                         .place = {left, 0, left + width, window->height}};
    if (!peer->canvas || !peer->fitted || !peer->window)
        return error_no_memory(error);
    BlitAxis axis = blit_filtered_axis(0, canvas->height, window->height);
    set_sampling(peer->fitted, axis, axis, true);
    return true;
}

void pixman_peer_close(PixmanPeer *peer) {
    drop_calls(&peer->calls);
    buffer_free(&peer->calls);
    drop_image(peer->canvas);
    drop_image(peer->fitted);
    drop_image(peer->window);
}
