// A ZIP that is written as all of Burnish's files are (base/output.h), and not in libzip's own way.
#pragma once

#include "base/output.h"

#include <zip.h>

extern const OutputKind zip_kind;

// It must not move while it is open.
typedef struct {
    zip_t *zip;
    Output output;
    zip_error_t fault;
} ZipOutput;

// Call zip_output_discard in the end, whatever these return.
bool zip_output_open(ZipOutput *zip, const char *path, Error *error);
// It takes the bytes over.
bool zip_output_add(ZipOutput *zip, const char *name, void *bytes, size_t size, Error *error);
bool zip_output_commit(ZipOutput *zip, Error *error);
void zip_output_discard(ZipOutput *zip);
