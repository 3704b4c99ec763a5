#include "base/numbers.h"
#include "record/quad_words.h"
#include "record/reel.h"

// A key map holds pointers; these keep small numbers in it, from 1.
static uint32_t number_in(const KeyMap *map, uint64_t key) {
    return (uint32_t)(uintptr_t)key_map_get(map, key);
}

static uint32_t give_number(KeyMap *map, uint64_t key, Buffer *out) {
    uintptr_t number = map->count + 1;
    out->failed |= !key_map_put(map, key, (void *)number); // NOLINT(performance-no-int-to-ptr)
    return (uint32_t)number;
}

// An emulator's picture has few colours, and packs far better as a table and a byte a pixel.
static bool put_tabled_pixels(ReelWriter *writer, const Image *image, Buffer *out) {
    size_t start = out->size, count = (size_t)image->width * image->height;
    const Colour *pixels = image_colours(image);
    Colour table[TABLE_MOST_COLOURS];
    key_map_clear(&writer->colours);
    put_number(out, STORED_TABLED, 1);
    uint8_t *indices = buffer_extend(out, count);
    struct {
        Colour colour;
        uint32_t number;
    } recent[UINT8_MAX + 1] = {0}, *known; // by a hash, and far quicker than the map
    for (size_t i = 0; indices && i < count; indices[i++] = (uint8_t)(known->number - 1)) {
        known = &recent[pixels[i] * 0x9e3779b1u >> 24];
        if (known->number && known->colour == pixels[i])
            continue;
        uint64_t key = (uint64_t)pixels[i] + 1;
        known->colour = pixels[i];
        if ((known->number = number_in(&writer->colours, key)))
            continue;
        if (writer->colours.count == TABLE_MOST_COLOURS) {
            out->size = start;
            return false;
        }
        known->number = give_number(&writer->colours, key, out);
        table[known->number - 1] = pixels[i];
    }
    put_number(out, writer->colours.count, 2);
    for (size_t i = 0; indices && i < writer->colours.count; i++)
        put_number(out, table[i], 4); // NOLINT(clang-analyzer-core.CallAndMessage): set above
    return true;
}

static void put_image(ReelWriter *writer, const Image *image, Buffer *out) {
    if (!image || number_in(&writer->numbers, image->key))
        return;
    give_number(&writer->numbers, image->key, out);
    put_number(out, ENTRY_IMAGE, 1);
    put_number(out, image->width, 2);
    put_number(out, image->height, 2);
    if (image->format == IMAGE_INDEXED) {
        put_number(out, STORED_INDEXED, 1);
        buffer_append(out, image->pixels, image_byte_size(image));
    } else if (!put_tabled_pixels(writer, image, out)) {
        put_number(out, STORED_DIRECT, 1);
        for (int i = 0; i < image->width * image->height; i++)
            put_number(out, image_colours(image)[i], 4);
    }
}

static uint32_t number_of(const ReelWriter *writer, const Image *image) {
    return image ? number_in(&writer->numbers, image->key) : 0;
}

// Each quad stores only the words in which it differs from the one before.
static void put_quads(const ReelWriter *writer, const Scene *scene, Buffer *out) {
    uint32_t last[QUAD_WORDS] = {0}, words[QUAD_WORDS];
    put_number(out, scene->quad_count, 2);
    for (int i = 0; i < scene->quad_count; i++) {
        quad_to_words(&scene->quads[i], words);
        words[WORD_IMAGE] = number_of(writer, scene->quads[i].image);
        words[WORD_CONTEXT] = number_of(writer, scene->quads[i].context);
        uint64_t changed = 0;
        for (int word = 0; word < QUAD_WORDS; word++)
            changed |= (uint64_t)(words[word] != last[word]) << word;
        put_number(out, changed, QUAD_MASK_BYTES);
        for (int word = 0; word < QUAD_WORDS; word++)
            if (changed >> word & 1)
                put_number(out, words[word] - last[word], 4);
        memcpy(last, words, sizeof last);
    }
}

static void put_frame(ReelWriter *writer, const Frame *frame, Buffer *out) {
    const Scene *scene = &frame->scene;
    for (int i = 0; i < scene->quad_count; i++) {
        put_image(writer, scene->quads[i].image, out);
        put_image(writer, scene->quads[i].context, out);
    }
    put_image(writer, frame->picture, out);
    if (scene->pixel_shape) {
        put_number(out, ENTRY_SHAPE, 1);
        put_number(out, bits_of_float(scene->pixel_shape), 4);
    }
    put_number(out, ENTRY_FRAME, 1);
    put_double(out, frame->time);
    put_number(out, frame->vbl, 4);
    put_number(out, frame->step, 4);
    int cameras = FRAME_MAX_CAMERAS;
    while (cameras > REEL_LEAST_CAMERAS && !frame->cameras[cameras - 1].present)
        cameras--;
    put_number(out, frame->cut | (cameras - REEL_LEAST_CAMERAS) << 1, 1);
    for (int i = 0; i < cameras; i++) {
        put_number(out, frame->cameras[i].present, 1);
        put_number(out, bits_of_float(frame->cameras[i].position.x), 4);
        put_number(out, bits_of_float(frame->cameras[i].position.y), 4);
    }
    put_number(out, number_of(writer, frame->picture), 4);
    put_number(out, scene->width, 2);
    put_number(out, scene->height, 2);
    put_number(out, scene->backdrop, 4);
    put_number(out, scene->colour_count, 2);
    for (int i = 0; i < scene->colour_count; i++)
        put_number(out, scene->palette[i], 4);
    put_number(out, strlen(scene->conditions) + 1, 2);
    buffer_append(out, scene->conditions, strlen(scene->conditions) + 1);
    put_quads(writer, scene, out);
}

// Differences, in planes of bytes: the high bytes, and all of a mono sound's right side, are then
// nearly constant.
static void put_sound(const int16_t *sound, int pairs, Buffer *out) {
    put_number(out, pairs, 2);
    uint8_t *planes = buffer_extend(out, (size_t)pairs * 4);
    for (int i = 0; planes && i < pairs; i++) {
        uint16_t left = (uint16_t)(sound[2 * i] - (i ? sound[2 * i - 2] : 0));
        uint16_t right = (uint16_t)(sound[2 * i + 1] - sound[2 * i]);
        planes[i] = (uint8_t)left;
        planes[pairs + i] = (uint8_t)(left >> 8);
        planes[2 * pairs + i] = (uint8_t)right;
        planes[3 * pairs + i] = (uint8_t)(right >> 8);
    }
}

static void put_microseconds(Buffer *out, float seconds) {
    put_number(out, (uint64_t)clamp(seconds * 1e6, 0, UINT32_MAX), 4);
}

void reel_write_tick(ReelWriter *writer, const Tick *tick, Buffer *out) {
    if (tick->frame)
        put_frame(writer, tick->frame, out);
    if (tick->readings.size) {
        put_number(out, ENTRY_READINGS, 1);
        put_number(out, tick->readings.size, 4);
        buffer_append(out, tick->readings.bytes, tick->readings.size);
    }
    const Input *input = &tick->input;
    if (input->mouse_x || input->mouse_y || input->disk) {
        put_number(out, ENTRY_DEVICES, 1);
        put_number(out, (uint16_t)input->mouse_x, 2);
        put_number(out, (uint16_t)input->mouse_y, 2);
        put_number(out, input->disk, 1);
    }
    if (input_has_other_pads(input)) {
        put_number(out, ENTRY_PADS, 1);
        for (int pad = 1; pad < MOST_PADS; pad++)
            put_number(out, input_pad(input, pad), 4);
    }
    put_number(out, ENTRY_TICK, 1);
    put_double(out, tick->time);
    put_number(out, tick->vbl, 4);
    put_number(out, tick->input.buttons, 4);
    buffer_append(out, tick->input.keys, sizeof tick->input.keys);
    put_number(out, tick->ram_hash, 8);
    put_microseconds(out, tick->emulation_time);
    put_microseconds(out, tick->capture_time);
    put_sound(tick->sound, tick->sound_pairs, out);
}

void reel_writer_restart(ReelWriter *writer) {
    key_map_clear(&writer->numbers);
}

void reel_writer_free(ReelWriter *writer) {
    key_map_free(&writer->numbers);
    key_map_free(&writer->colours);
}
