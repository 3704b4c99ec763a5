// Small things that the tools' JSON files share.
#pragma once

#include "base/report.h"

// Takes the item over. When memory runs out the list becomes NULL, so one check serves for all.
static inline void list_add(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) == 0)
        return;
    json_decref(*list);
    *list = NULL;
}
