#include "machine/input_script.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 64 << 20 };

static const char blanks[] = " \t\v\f";
static const char no_break_space[] = "\xc2\xa0";

static bool parse_line(InputScript *script, char *line, Error *error) {
    line[strcspn(line, "#")] = 0;
    // Text that was copied from a web page has these, and nobody can see them.
    for (char *space = line; (space = strstr(space, no_break_space));)
        memset(space, ' ', strlen(no_break_space));
    char *rest, *word = strtok_r(line, blanks, &rest);
    if (!word)
        return true;
    unsigned long long vbl = strtoull(word, NULL, 10);
    if (word[strspn(word, "0123456789")] || vbl > UINT32_MAX)
        return error_set(error, ERROR_FORMAT, "a line starts with a VBL number, not '%.40s'", word);
    int count = BUFFER_COUNT(script->changes, InputChange);
    uint32_t last = count ? BUFFER_ITEMS(script->changes, InputChange)[count - 1].vbl : 0;
    if (count && vbl <= last)
        return error_set(error, ERROR_FORMAT,
                         "VBL %llu follows VBL %u; each line needs a later one than the last", vbl,
                         last);
    InputChange change = {.vbl = (uint32_t)vbl};
    while ((word = strtok_r(NULL, blanks, &rest)))
        if (!input_hold_named(&change.input, word))
            return error_set(error, ERROR_FORMAT,
                             "unknown input '%.40s'; there are up, down, left, right, fire, fire2, "
                             "a, b, x, y, l, r, l2, r2, l3, r3, "
                             "start, select, those of other pads such as p2:left, keys such as "
                             "key:space, key:f1 or key:q, mouse:left, "
                             "mouse:right, motions such as mouse:3,-2, and disk:1 to disk:%d",
                             word, MOST_DISKS);
    return buffer_append(&script->changes, &change, sizeof change) || error_no_memory(error);
}

bool input_script_parse(InputScript *script, char *text, const char *name, Error *error) {
    text += byte_order_mark_size(text);
    for (int number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
        *end = 0;
        if (!parse_line(script, line, error)) {
            input_script_free(script);
            return error_set(error, error->code, "%s:%d: %s", name, number, error->message);
        }
    }
    return true;
}

bool input_script_load(InputScript *script, const char *path, Error *error) {
    Buffer text = {0};
    if (!file_read(path, LARGEST_FILE, &text, error))
        return false;
    bool done = memchr(text.bytes, 0, text.size)
                    ? error_set(error, ERROR_FORMAT, "%s is not plain text; save it as UTF-8", path)
                    : input_script_parse(script, (char *)text.bytes, path, error);
    buffer_free(&text);
    return done;
}

bool input_script_add(InputScript *script, uint32_t vbl, const Input *input) {
    Input held = input_script_at(script, vbl);
    return input_equal(&held, input) ||
           buffer_append(&script->changes, &(InputChange){vbl, *input}, sizeof(InputChange));
}

void input_script_free(InputScript *script) {
    buffer_free(&script->changes);
}

Input input_script_at(const InputScript *script, uint32_t vbl) {
    const InputChange *changes = BUFFER_ITEMS(script->changes, InputChange);
    int passed = 0;
    for (int end = BUFFER_COUNT(script->changes, InputChange); passed < end;) {
        int middle = (passed + end) / 2;
        if (changes[middle].vbl <= vbl)
            passed = middle + 1;
        else
            end = middle;
    }
    return passed ? changes[passed - 1].input : (Input){0};
}
