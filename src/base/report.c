#include "base/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

json_t *json_of_text(const char *text) {
    json_t *string = json_string(text);
    char *plain = string || !text ? NULL : strdup(text);
    for (char *c = plain; c && *c; c++)
        *c = (char)(*c & 0x80 ? '?' : *c);
    string = string ? string : json_string(plain);
    free(plain);
    return string ? string : json_null();
}

json_t *json_of_hash(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}
