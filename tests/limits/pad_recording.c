// pad_recording RECORDING BYTES: prints the recording with a chunk of that size after its head.
#include "record/chunk.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "rbe") : NULL;
    Error error;
    if (!file || !chunk_read_signature(file, &recording_kind, argv[1], &error))
        return EXIT_FAILURE;
    size_t size = strtoull(argv[2], NULL, 10);
    void *padding = calloc(size, 1);
    Chunk chunk = {0};
    chunk_write_signature(stdout, &recording_kind);
    while (padding && chunk_read(file, argv[1], &chunk, &error) == CHUNK_READ) {
        chunk_write(stdout, chunk.tag, chunk.payload.bytes, chunk.payload.size);
        if (chunk_is(&chunk, "HEAD"))
            chunk_write(stdout, "pads", padding, size);
    }
    buffer_free(&chunk.payload);
    free(padding);
    fclose(file);
    return EXIT_SUCCESS;
}
