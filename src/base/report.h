// What a job gives its front end. It makes its result in both forms, and the front end shows one.
#pragma once

#include "base/listener.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *text;
    json_t *json; // a new reference, once there is a result; a job that fails may have one too
    const Listener *listener;
} Report;

// A JSON string. Of text that is not UTF-8, only the ASCII is kept.
json_t *json_of_text(const char *text);
json_t *json_of_hash(uint64_t hash);

// NULL unless the member is a string.
static inline const char *json_text_at(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

// Takes the item over. When memory runs out the list becomes NULL, so one check serves for all.
static inline void json_list_add(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) == 0)
        return;
    json_decref(*list);
    *list = NULL;
}
