#include "record/quad_words.h"
#include "record/reel.h"
#include "stream/conditions.h"

#include <math.h>

typedef const Image *ImageReference;

static void release_images(ReelReader *reader) {
    for (int i = 0; i < BUFFER_COUNT(reader->images, ImageReference); i++)
        image_release(BUFFER_ITEMS(reader->images, ImageReference)[i]);
    reader->images.size = 0;
}

void reel_reader_start(ReelReader *reader, const uint8_t *entries, size_t size) {
    release_images(reader);
    image_pool_sweep(&reader->pool);
    reader->entries = (Span){.next = entries, .left = size};
}

void reel_reader_free(ReelReader *reader) {
    release_images(reader);
    buffer_free(&reader->images);
    image_pool_free(&reader->pool);
    buffer_free(&reader->scratch);
    buffer_free(&reader->palette);
    buffer_free(&reader->quads);
}

static Colour *get_colours(Span *span, size_t count, Buffer *into) {
    into->size = 0;
    Colour *colours = count <= span->left / 4 ? buffer_extend(into, count * sizeof(Colour)) : NULL;
    for (size_t i = 0; colours && i < count; i++)
        colours[i] = (Colour)get_number(span, 4);
    return colours;
}

static const Colour *get_tabled_pixels(ReelReader *reader, size_t count) {
    const uint8_t *indices = get_bytes(&reader->entries, count);
    size_t table_size = get_number(&reader->entries, 2);
    const Colour *table = get_colours(&reader->entries, table_size, &reader->palette);
    reader->scratch.size = 0;
    Colour *pixels =
        indices && table ? buffer_extend(&reader->scratch, count * sizeof(Colour)) : NULL;
    for (size_t i = 0; pixels && i < count; i++) {
        if (indices[i] >= table_size)
            return NULL;
        pixels[i] = table[indices[i]];
    }
    return pixels;
}

static bool get_image(ReelReader *reader) {
    Span *span = &reader->entries;
    int width = (int)get_number(span, 2), height = (int)get_number(span, 2);
    int stored = (int)get_number(span, 1);
    if (!is_image_side(width) || !is_image_side(height))
        return false;
    size_t count = (size_t)width * height;
    const void *pixels = NULL;
    if (stored == STORED_INDEXED)
        pixels = get_bytes(span, count);
    else if (stored == STORED_DIRECT)
        pixels = get_colours(span, count, &reader->scratch);
    else if (stored == STORED_TABLED)
        pixels = get_tabled_pixels(reader, count);
    ImageFormat format = stored == STORED_INDEXED ? IMAGE_INDEXED : IMAGE_DIRECT;
    ImageReference image =
        pixels ? image_pool_get(&reader->pool, format, width, height, pixels) : NULL;
    if (!image || !buffer_append(&reader->images, &image, sizeof(ImageReference)))
        return false;
    image_retain(image);
    return true;
}

static bool find_image(const ReelReader *reader, uint32_t number, const Image **image) {
    if (number > (uint32_t)BUFFER_COUNT(reader->images, ImageReference))
        return false;
    *image = number ? BUFFER_ITEMS(reader->images, ImageReference)[number - 1] : NULL;
    return true;
}

static bool get_quads(ReelReader *reader, Scene *scene) {
    scene->quad_count = (int)get_number(&reader->entries, 2);
    reader->quads.size = 0;
    Quad *quads = buffer_extend(&reader->quads, sizeof(Quad) * scene->quad_count);
    scene->quads = quads;
    uint32_t words[QUAD_WORDS] = {0};
    bool valid = quads && scene->quad_count <= SCENE_CAPACITY;
    for (int i = 0; valid && i < scene->quad_count; i++) {
        uint64_t changed = get_number(&reader->entries, QUAD_MASK_BYTES);
        for (int word = 0; word < QUAD_WORDS; word++)
            if (changed >> word & 1)
                words[word] += (uint32_t)get_number(&reader->entries, 4);
        quads[i] = quad_from_words(words);
        valid =
            !(changed >> QUAD_WORDS) && find_image(reader, words[WORD_IMAGE], &quads[i].image) &&
            find_image(reader, words[WORD_CONTEXT], &quads[i].context) && quad_is_valid(&quads[i]);
    }
    return valid;
}

static const Frame *get_frame(ReelReader *reader, float pixel_shape) {
    Span *span = &reader->entries;
    Frame draft = {.time = get_double(span), .scene.pixel_shape = pixel_shape};
    draft.vbl = (uint32_t)get_number(span, 4);
    draft.step = (uint32_t)get_number(span, 4);
    int cut_and_cameras = (int)get_number(span, 1);
    int cameras = REEL_LEAST_CAMERAS + (cut_and_cameras >> 1);
    draft.cut = cut_and_cameras & 1;
    bool valid =
        isfinite(draft.time) && is_pixel_shape(pixel_shape) && cameras <= FRAME_MAX_CAMERAS;
    for (int i = 0; valid && i < cameras; i++) {
        Camera *camera = &draft.cameras[i];
        camera->present = get_number(span, 1);
        camera->position.x = float_of_bits((uint32_t)get_number(span, 4));
        camera->position.y = float_of_bits((uint32_t)get_number(span, 4));
        valid &= fabsf(camera->position.x) <= QUAD_MAX_REACH &&
                 fabsf(camera->position.y) <= QUAD_MAX_REACH;
    }
    valid &= find_image(reader, (uint32_t)get_number(span, 4), &draft.picture);
    Scene *scene = &draft.scene;
    scene->width = (int)get_number(span, 2);
    scene->height = (int)get_number(span, 2);
    scene->backdrop = (Colour)get_number(span, 4);
    scene->colour_count = (int)get_number(span, 2);
    scene->palette = get_colours(span, scene->colour_count, &reader->palette);
    size_t length = get_number(span, 2);
    scene->conditions = (const char *)get_bytes(span, length);
    valid = valid && scene->conditions && length && length <= FRAME_CONDITIONS_SIZE &&
            !scene->conditions[length - 1];
    valid = valid && is_image_side(scene->width) && is_image_side(scene->height) &&
            scene->palette && scene->colour_count <= SCENE_MAX_COLOURS &&
            get_quads(reader, scene) && !span->failed;
    return valid ? frame_create(&draft) : NULL;
}

static bool get_rest_of_tick(Span *span, Tick *tick, Buffer *store) {
    tick->time = get_double(span);
    tick->vbl = (uint32_t)get_number(span, 4);
    tick->input.buttons = (uint32_t)get_number(span, 4);
    const uint8_t *keys = get_bytes(span, sizeof tick->input.keys);
    tick->ram_hash = get_number(span, 8);
    tick->emulation_time = (float)get_number(span, 4) / 1e6f;
    tick->capture_time = (float)get_number(span, 4) / 1e6f;
    int pairs = tick->sound_pairs = (int)get_number(span, 2);
    const uint8_t *planes = get_bytes(span, (size_t)pairs * 4);
    store->size = 0;
    int16_t *samples = buffer_extend(store, sizeof(int16_t[2]) * pairs + tick->readings.size);
    if (!keys || !planes || !samples || !isfinite(tick->time))
        return false;
    // The tick outlasts its reel.
    if (tick->readings.size)
        tick->readings.bytes =
            memcpy(samples + 2 * pairs, tick->readings.bytes, tick->readings.size);
    memcpy(tick->input.keys, keys, sizeof tick->input.keys);
    uint16_t left = 0;
    for (int i = 0; i < pairs; i++) {
        left += planes[i] | planes[pairs + i] << 8;
        samples[2 * i] = (int16_t)left;
        samples[2 * i + 1] = (int16_t)(left + (planes[2 * pairs + i] | planes[3 * pairs + i] << 8));
    }
    tick->sound = samples;
    return true;
}

bool reel_read_tick(ReelReader *reader, Tick *tick, Buffer *store) {
    *tick = (Tick){0};
    int entry;
    while ((entry = (int)get_number(&reader->entries, 1)) == ENTRY_IMAGE)
        if (!get_image(reader))
            return false;
    float pixel_shape = 0;
    if (entry == ENTRY_SHAPE) {
        pixel_shape = float_of_bits((uint32_t)get_number(&reader->entries, 4));
        entry = (int)get_number(&reader->entries, 1);
    }
    if (entry == ENTRY_FRAME) {
        tick->frame = get_frame(reader, pixel_shape);
        entry = tick->frame ? (int)get_number(&reader->entries, 1) : 0;
    }
    if (entry == ENTRY_READINGS) {
        tick->readings.size = get_number(&reader->entries, 4);
        tick->readings.bytes = get_bytes(&reader->entries, tick->readings.size);
        entry = (int)get_number(&reader->entries, 1);
    }
    if (entry == ENTRY_DEVICES) {
        tick->input.mouse_x = (int16_t)get_number(&reader->entries, 2);
        tick->input.mouse_y = (int16_t)get_number(&reader->entries, 2);
        tick->input.disk = (uint8_t)get_number(&reader->entries, 1);
        entry = (int)get_number(&reader->entries, 1);
    }
    if (entry == ENTRY_PADS) {
        for (int pad = 1; pad < MOST_PADS; pad++)
            input_press(&tick->input, pad, (uint32_t)get_number(&reader->entries, 4));
        entry = (int)get_number(&reader->entries, 1);
    }
    if (entry == ENTRY_TICK && get_rest_of_tick(&reader->entries, tick, store))
        return true;
    frame_release(tick->frame);
    tick->frame = NULL;
    return false;
}
