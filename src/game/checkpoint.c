#include "game/checkpoint.h"

#include "base/numbers.h"
#include "machine/kinds.h"
#include "record/chunk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <zstd.h>

enum { ZSTD_LEVEL = 3 };

// [vbl, buttons, key, key...], and last, if there is any of them, [mouse x, mouse y, disk] and
// {"pads": [buttons, buttons, buttons]}
static json_t *change_to_json(const InputChange *change) {
    json_t *list = json_pack("[II]", (json_int_t)change->vbl, (json_int_t)change->input.buttons);
    for (int key = 0; key < KEY_COUNT; key++)
        if (input_has_key(&change->input, key))
            json_array_append_new(list, json_integer(key));
    const Input *input = &change->input;
    if (input->mouse_x || input->mouse_y || input->disk)
        json_array_append_new(list,
                              json_pack("[iii]", input->mouse_x, input->mouse_y, input->disk));
    if (input_has_other_pads(input))
        json_array_append_new(list, json_pack("{s[III]}", "pads", (json_int_t)input->other_pads[0],
                                              (json_int_t)input->other_pads[1],
                                              (json_int_t)input->other_pads[2]));
    return list;
}

json_t *past_to_json(const Past *past) {
    json_t *inputs = json_array();
    for (int i = 0; i < BUFFER_COUNT(past->inputs.changes, InputChange); i++)
        json_array_append_new(inputs,
                              change_to_json(&BUFFER_ITEMS(past->inputs.changes, InputChange)[i]));
    return json_pack("{sI sI so so}", "vbl", (json_int_t)past->vbl, "frame", (json_int_t)past->step,
                     "ram_hash", json_sprintf("%016" PRIx64, past->ram_hash), "inputs", inputs);
}

static bool read_number(const json_t *json, uint32_t low, uint32_t high, uint32_t *number) {
    *number = (uint32_t)json_integer_value(json);
    return json_is_integer(json) && json_integer_value(json) >= low &&
           json_integer_value(json) <= high;
}

static bool read_devices(const json_t *json, Input *input) {
    json_int_t x = 0, y = 0, disk = 0;
    bool valid = json_unpack((json_t *)json, "[III!]", &x, &y, &disk) == 0;
    input->mouse_x = (int16_t)x;
    input->mouse_y = (int16_t)y;
    input->disk = (uint8_t)disk;
    return valid && input->mouse_x == x && input->mouse_y == y && input->disk == disk;
}

static bool read_pads(const json_t *json, Input *input) {
    bool valid = true;
    for (int i = 0; i < COUNT_OF(input->other_pads); i++)
        valid &= read_number(json_array_get(json_object_get(json, "pads"), i), 0, UINT32_MAX,
                             &input->other_pads[i]);
    return valid;
}

bool past_from_json(const json_t *json, Past *past) {
    const json_t *inputs = json_object_get(json, "inputs");
    const char *hash = json_string_value(json_object_get(json, "ram_hash"));
    bool valid = hash && json_is_array(inputs) &&
                 read_number(json_object_get(json, "vbl"), 1, INT32_MAX, &past->vbl) &&
                 read_number(json_object_get(json, "frame"), 0, INT32_MAX, &past->step);
    past->ram_hash = hash ? strtoull(hash, NULL, 16) : 0;
    uint32_t vbl = 0, key;
    for (size_t i = 0; valid && i < json_array_size(inputs); i++) {
        const json_t *change = json_array_get(inputs, i);
        Input input = {0};
        valid = read_number(json_array_get(change, 0), vbl, INT32_MAX, &vbl) &&
                read_number(json_array_get(change, 1), 0, UINT32_MAX, &input.buttons);
        for (size_t at = 2; valid && at < json_array_size(change); at++)
            if (json_is_array(json_array_get(change, at)))
                valid = read_devices(json_array_get(change, at), &input);
            else if (json_is_object(json_array_get(change, at)))
                valid = read_pads(json_array_get(change, at), &input);
            else if ((valid = read_number(json_array_get(change, at), 0, KEY_COUNT - 1, &key)))
                input_set_key(&input, (int)key, true);
        valid = valid && input_script_add(&past->inputs, vbl, &input);
    }
    return valid;
}

bool past_reach(Past *past, Machine *machine, const Listener *listener, Error *error) {
    MachineOutput output = {0};
    while (output.screen.vbl < past->vbl) {
        Input input = input_script_at(&past->inputs, output.screen.vbl);
        if (machine->step(machine, &input, false, &output, error) != STEP_DONE ||
            (output.screen.vbl < past->vbl && !may_go_on(listener, error)))
            return false;
    }
    uint64_t expected = past->ram_hash;
    past->ram_hash = output.ram_hash;
    return output.ram_hash == expected ||
           error_set(error, ERROR_DIVERGED,
                     "at VBL %u the game's RAM is not as it was: the " FIRMWARE_TITLE ", the "
                     "emulator or the game's other files have changed",
                     past->vbl);
}

static bool write_chunks(FILE *file, const Checkpoint *checkpoint) {
    size_t room = ZSTD_compressBound(checkpoint->game.size);
    void *packed = malloc(room);
    size_t size = packed ? ZSTD_compress(packed, room, checkpoint->game.bytes,
                                         checkpoint->game.size, ZSTD_LEVEL)
                         : 0;
    json_t *past = past_to_json(&checkpoint->past);
    chunk_write_signature(file, &checkpoint_kind);
    bool done = packed && !ZSTD_isError(size) && chunk_write_json(file, "HEAD", checkpoint->about);
    if (checkpoint->cover.size)
        chunk_write(file, "show", checkpoint->cover.bytes, checkpoint->cover.size);
    done = done && chunk_write_json(file, "PAST", past);
    if (done) {
        chunk_write(file, "GAME", packed, size);
        chunk_write(file, "mach", checkpoint->state.bytes, checkpoint->state.size);
    }
    json_decref(past);
    free(packed);
    return done;
}

bool checkpoint_pack(const Checkpoint *checkpoint, Buffer *file, Error *error) {
    FILE *stream = open_memstream((char **)&file->bytes, &file->size);
    bool done = stream && write_chunks(stream, checkpoint) && !ferror(stream);
    return (stream && fclose(stream) == 0 && done) || error_no_memory(error);
}

// Reads so many chunks from the start, and leaves the last in `chunk`.
static bool read_first_chunks(const char *path, int count, Chunk *chunk) {
    FILE *file = fopen(path, "rbe");
    Error ignored;
    bool done = file && chunk_read_signature(file, &checkpoint_kind, path, &ignored);
    while (done && count--)
        done = chunk_read(file, path, chunk, &ignored) == CHUNK_READ;
    if (file)
        fclose(file);
    return done;
}

json_t *checkpoint_read_about(const char *path) {
    Chunk chunk = {0};
    json_t *about =
        read_first_chunks(path, 1, &chunk) && chunk_is(&chunk, "HEAD") ? chunk_json(&chunk) : NULL;
    buffer_free(&chunk.payload);
    return about;
}

bool checkpoint_read_cover(const char *path, Cover *cover) {
    Chunk chunk = {0};
    struct stat status;
    bool done = stat(path, &status) == 0 && read_first_chunks(path, 2, &chunk);
    *cover = (Cover){done ? status.st_mtime : 0};
    done = done && (!chunk_is(&chunk, "show") || cover_unpack(&chunk.payload, cover));
    buffer_free(&chunk.payload);
    return done;
}

static bool unpack_game(const Buffer *packed, Buffer *game) {
    unsigned long long size = ZSTD_getFrameContentSize(packed->bytes, packed->size);
    game->size = 0;
    return size <= LARGEST_GAME && buffer_extend(game, size) &&
           ZSTD_decompress(game->bytes, size, packed->bytes, packed->size) == size;
}

static bool take_chunk(Checkpoint *checkpoint, const Chunk *chunk, const char *path, Error *error) {
    bool valid;
    if (chunk_is(chunk, "HEAD")) {
        valid = !checkpoint->about && (checkpoint->about = chunk_json(chunk));
    } else if (chunk_is(chunk, "PAST")) {
        json_t *json = chunk_json(chunk);
        valid = !checkpoint->past.vbl && past_from_json(json, &checkpoint->past);
        json_decref(json);
    } else if (chunk_is(chunk, "GAME")) {
        valid = unpack_game(&chunk->payload, &checkpoint->game);
    } else if (chunk_is(chunk, "mach")) {
        valid = buffer_append(&checkpoint->state, chunk->payload.bytes, chunk->payload.size);
    } else {
        return chunk_skip_unknown(chunk, path, error);
    }
    return valid || error_set(error, ERROR_FORMAT, "%s is damaged: its %s chunk makes no sense",
                              path, chunk->tag);
}

bool checkpoint_read(Checkpoint *checkpoint, const char *path, Error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    Chunk chunk = {0};
    ChunkResult result =
        chunk_read_signature(file, &checkpoint_kind, path, error) ? CHUNK_READ : CHUNK_FAILED;
    while (result == CHUNK_READ && (result = chunk_read(file, path, &chunk, error)) == CHUNK_READ)
        if (!take_chunk(checkpoint, &chunk, path, error))
            result = CHUNK_FAILED;
    fclose(file);
    buffer_free(&chunk.payload);
    if (result == CHUNK_FAILED)
        return false;
    return (checkpoint->about && checkpoint->past.vbl && checkpoint->game.size) ||
           error_set(error, ERROR_FORMAT, "%s is cut short", path);
}

void checkpoint_free(Checkpoint *checkpoint) {
    json_decref(checkpoint->about);
    input_script_free(&checkpoint->past.inputs);
    buffer_free(&checkpoint->game);
    buffer_free(&checkpoint->state);
    buffer_free(&checkpoint->cover);
    *checkpoint = (Checkpoint){0};
}
