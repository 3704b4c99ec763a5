// A pack in play. The input is a manifest, a zero, and a file that serves as its originals and as
// its atlases' layout. In the manifest, "#N" and 14 more letters stand for the key of the Nth
// original.
#include "fuzz.h"

#include "base/bytes.h"
#include "pack/atlases.h"
#include "pack/originals.h"
#include "pack/pack_set.h"
#include "pack/values.h"
#include "render/renderer.h"
#include "stream/frame.h"
#include "tools/packtool/ledger.h"

enum { SIDE = 32, MOST = 8, KEY_DIGITS = 16, LARGEST_AREA = 64 * 64 };

static Error error;

static int by_size(const void *left, const void *right) {
    const Image *a = *(const Image *const *)left, *b = *(const Image *const *)right;
    return a->width != b->width ? a->width - b->width : a->key < b->key ? -1 : a->key > b->key;
}

static int list_images(const KeyMap *originals, const Image *images[MOST]) {
    int count = 0;
    for (size_t i = 0; i < originals->capacity && count < MOST; i++) {
        const Image *image = originals->slots[i].key ? originals->slots[i].value : NULL;
        if (image && image->width * image->height <= LARGEST_AREA)
            images[count++] = image;
    }
    qsort(images, count, sizeof(const Image *), by_size);
    return count;
}

// Files such as 16.png, of 16 by 16 pixels.
static void put_art(void) {
    static Colour pixels[2 * SIDE * SIDE];
    for (int i = 0; i < 2 * SIDE * SIDE; i++)
        pixels[i] = i % 7 ? 0xff000000 | i * 2654435761u : 0;
    for (int side = 8; side <= SIDE; side *= 2) {
        char name[32], *bytes;
        size_t size;
        snprintf(name, sizeof name, "./%d.png", side);
        if (!png_in_memory(&(Bitmap){pixels, side, side, side}, name, &bytes, &size, &error))
            abort();
        fuzz_write(name, bytes, size);
        free(bytes);
    }
}

static void put_manifest(char *text, const Image **images, int count) {
    for (char *mark = text; count && (mark = strchr(mark, '#')); mark++) {
        char key[KEY_DIGITS + 1];
        if (strlen(mark) < KEY_DIGITS || mark[2] != '-')
            continue;
        snprintf(key, sizeof key, "%016" PRIx64,
                 images[(unsigned char)(mark[1] - '0') % count]->key);
        memcpy(mark, key, KEY_DIGITS);
    }
    fuzz_write("./" PACK_MANIFEST, text, strlen(text));
}

// Each image is shown whole, and with its last rows cut off.
static void play(PackSet *set, const Image **images, int count, Span choices) {
    static const MotionClass classes[] = {CLASS_TERRAIN, CLASS_OBJECT, CLASS_RESIDUAL, CLASS_HUD};
    ArtCache *cache = art_cache_create(ART_DEFAULT_BUDGET, &error);
    Renderer *renderer = cpu_renderer_create(&error);
    Colour palette[] = {0xff000000, 0xff806040, 0xffffffff};
    Quad quads[2 * MOST];
    art_cache_set_source(cache, pack_set_source(set));
    for (int i = 0; i < 2 * count; i++) {
        const Image *whole = images[count - 1 - i / 2];
        int choice = (int)get_number(&choices, 3),
            rows = i % 2 ? (3 * whole->height + 3) / 4 : whole->height;
        quads[i] = quad_at(image_create(whole->format, whole->width, rows, whole->pixels),
                           (float)((choice & 31) - 4), (float)((choice >> 8 & 31) - 4));
        quads[i].motion = classes[i / 2 % 2 ? 1 : choice >> 16 & 3];
        quads[i].flags = (choice >> 18 & 1 ? QUAD_FOUND : 0) | (choice >> 19 & 1 ? QUAD_FLIP_X : 0);
    }
    for (int turn = 0; turn < 2; turn++, palette[1] = palette[2]) {
        const Frame *frame =
            frame_create(&(Frame){.scene = {SIDE, SIDE, 0xff000000, palette, 3, quads, 2 * count,
                                            .conditions = "a=1 @1=02"}});
        Scene scene = frame->scene;
        art_cache_prepare(cache, &scene, &error);
        pack_set_add_layers(set, &scene);
        renderer_draw(renderer, &scene, cache, &(DrawOptions){2, ART_HD}, &error);
        frame_release(frame);
    }
    for (int i = 0; i < 2 * count; i++)
        image_release(quads[i].image);
    renderer_destroy(renderer);
    art_cache_destroy(cache);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    size_t length = strlen(text) < size ? strlen(text) + 1 : size;
    Buffer rest = {0};
    KeyMap originals = {0};
    const Image *images[MOST];
    buffer_append(&rest, data + length, size - length);
    originals_parse(&rest, &originals, &error);
    int count = list_images(&originals, images);
    put_manifest(text, images, count);
    fuzz_write("./o", data + length, size - length);
    fuzz_write(ATLAS_LAYOUT_FILE, data + length, size - length);
    put_art();
    PackSet *set = pack_set_open(
        &(PackSetOptions){(const char *[]){"."}, 1, .scale = 2, .complain = listener_ignore_note},
        &error);
    if (set)
        play(set, images, count, (Span){data + size / 2, size - size / 2});
    pack_set_close(set);
    originals_free(&originals);
    buffer_free(&rest);
    free(text);
    return 0;
}
