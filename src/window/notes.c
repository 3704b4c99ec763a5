#include "window/notes.h"

#include <string.h>

bool notes_add(Notes *notes, const char *text) {
    Phrase line = phrase_of("%s", text);
    for (int i = 0; i < notes->count; i++)
        if (strcmp(notes->lines[i].text, line.text) == 0)
            return false;
    if (notes->count == MOST_NOTES)
        memmove(notes->lines, notes->lines + 1, sizeof line * (size_t)--notes->count);
    notes->lines[notes->count++] = line;
    return true;
}
