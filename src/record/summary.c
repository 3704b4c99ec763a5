#include "record/summary.h"

#include "record/chunk.h"
#include "record/reel.h"

// Of the chunks that hold JSON; a quick reading takes this much of any chunk.
enum { USUAL_JSON = 1024 };

static bool note_chunk(Summary *summary, const Chunk *chunk, const char *path, Error *error) {
    if (chunk_is(chunk, "REEL")) {
        ReelLabel label = get_label(&(Span){chunk->payload.bytes, chunk->payload.size});
        if (!summary->first_vbl) {
            summary->first_vbl = label.first_vbl;
            summary->first_step = label.first_step;
        }
        summary->last_vbl = label.last_vbl;
        summary->last_step = label.last_step;
    } else if (chunk_is(chunk, "HEAD") && !summary->about) {
        summary->about = chunk_json(chunk);
    } else if (chunk_is(chunk, "load")) {
        summary->loads++;
    } else if (chunk_is(chunk, "DONE")) {
        summary->ending = chunk_json(chunk);
        summary->complete = true;
    } else {
        return chunk_skip_unknown(chunk, path, error);
    }
    return true;
}

bool summary_read(Summary *summary, const char *path, bool thorough, Error *error) {
    *summary = (Summary){0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, ERROR_FILE, "cannot read %s: %m", path);
    Chunk chunk = {0};
    ChunkResult result =
        chunk_read_signature(file, &recording_kind, path, error) ? CHUNK_READ : CHUNK_FAILED;
    while (result == CHUNK_READ && !summary->complete) {
        result = chunk_skim(file, path, thorough || !summary->about ? SIZE_MAX : USUAL_JSON, &chunk,
                            error);
        if (result == CHUNK_READ && !note_chunk(summary, &chunk, path, error))
            result = CHUNK_FAILED;
    }
    fseeko(file, 0, SEEK_END);
    summary->bytes = ftello(file);
    fclose(file);
    buffer_free(&chunk.payload);
    return result != CHUNK_FAILED;
}

void summary_free(Summary *summary) {
    json_decref(summary->about);
    json_decref(summary->ending);
}
