// What holds for the name of a file in any kind of archive.
#include "pack/archive.h"

#include <string.h>

bool name_stays_inside(const char *name) {
    if (!*name || strchr("/\\", *name) || strchr(name, ':'))
        return false;
    for (const char *part = name; *part; part += strspn(part, "/\\")) {
        size_t length = strcspn(part, "/\\");
        if (length == 2 && strncmp(part, "..", 2) == 0)
            return false;
        part += length;
    }
    return true;
}
