#include "tools/packtool/zip_output.h"

#include "base/bytes.h"

#include <errno.h>
#include <stdlib.h>

// A ZIP ends with its comment, after the length of that.
static void seal_zip(Buffer *ending, uint64_t hash) {
    char comment[32];
    int length = snprintf(comment, sizeof comment, SEAL_FORMAT, hash);
    put_number(ending, length, 2);
    buffer_append(ending, comment, length);
}

const OutputKind zip_kind = {"not a ZIP that Burnish built, or has been changed", .seal = seal_zip,
                             .sealed_over = 2};

static zip_int64_t fail(ZipOutput *zip, int code, int cause) {
    zip_error_set(&zip->fault, code, cause);
    return -1;
}

// To libzip it is an archive that does not exist yet, so it is never read.
static zip_int64_t serve(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    ZipOutput *zip = context;
    FILE *stream = zip->output.stream;
    const zip_source_args_seek_t *seek = data;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        return fail(zip, ZIP_ER_READ, ENOENT);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&zip->fault, data, size);
    case ZIP_SOURCE_WRITE:
        return fwrite(data, 1, size, stream) == size ? (zip_int64_t)size
                                                     : fail(zip, ZIP_ER_WRITE, errno);
    case ZIP_SOURCE_SEEK_WRITE:
        return fseeko(stream, seek->offset, seek->whence) == 0 ? 0 : fail(zip, ZIP_ER_WRITE, errno);
    case ZIP_SOURCE_TELL_WRITE:
        return ftello(stream);
    default:
        return 0;
    }
}

bool zip_output_open(ZipOutput *zip, const char *path, Error *error) {
    *zip = (ZipOutput){0};
    if (!output_open(&zip->output, path, &zip_kind, error))
        return false;
    zip_source_t *source = zip_source_function_create(serve, zip, NULL);
    zip->zip = source ? zip_open_from_source(source, ZIP_CREATE, NULL) : NULL;
    if (!zip->zip)
        zip_source_free(source);
    return zip->zip || error_no_memory(error);
}

bool zip_output_add(ZipOutput *zip, const char *name, void *bytes, size_t size, Error *error) {
    // 1 January 2000, as DOS has it. It is fixed, so that the same folder gives the same ZIP.
    enum { FILE_DATE = 20 << 9 | 1 << 5 | 1 };
    zip_source_t *source = zip_source_buffer(zip->zip, bytes, size, true);
    zip_int64_t index = source ? zip_file_add(zip->zip, name, source, ZIP_FL_ENC_GUESS) : -1;
    if (index >= 0 && zip_file_set_dostime(zip->zip, index, 0, FILE_DATE, 0) == 0)
        return true;
    if (!source)
        free(bytes);
    else if (index < 0)
        zip_source_free(source);
    return error_set(error, ERROR_FILE, "cannot pack %s: %s", name, zip_strerror(zip->zip));
}

bool zip_output_commit(ZipOutput *zip, Error *error) {
    if (zip_close(zip->zip) != 0)
        return error_set(error, ERROR_FILE, "cannot write %s: %s", zip->output.name,
                         zip_strerror(zip->zip));
    zip->zip = NULL;
    return output_commit(&zip->output, error);
}

void zip_output_discard(ZipOutput *zip) {
    if (zip->zip)
        zip_discard(zip->zip);
    zip->zip = NULL;
    output_discard(&zip->output);
    zip_error_fini(&zip->fault);
}
