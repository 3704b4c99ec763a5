#include "pack/when.h"

#include "base/numbers.h"
#include "pack/members.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

// JSON has no hexadecimal numbers, so they are written as texts.
static bool parse_amount(const json_t *json, int high, int *value) {
    const char *text = json_string_value(json);
    if (!text)
        return member_number(json, 0, high, value);
    const char *digits = text + (*text == '$' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0);
    uint64_t number;
    if (digits == text || !*digits || !member_hex(digits, strlen(digits), &number) ||
        number > (uint64_t)high)
        return false;
    *value = (int)number;
    return true;
}

static bool parse_byte(const json_t *json, ByteTest *test) {
    int address = -1, only = -1;
    *test = (ByteTest){.mask = UINT8_MAX, .high = UINT8_MAX};
    bool is_sound = parse_amount(json_object_get(json, "at"), INT32_MAX, &address) &&
                    parse_amount(json_object_get(json, "is"), UINT8_MAX, &only) &&
                    parse_amount(json_object_get(json, "from"), UINT8_MAX, &test->low) &&
                    parse_amount(json_object_get(json, "to"), UINT8_MAX, &test->high) &&
                    parse_amount(json_object_get(json, "mask"), UINT8_MAX, &test->mask);
    bool has_range = json_object_get(json, "from") || json_object_get(json, "to");
    test->address = (uint32_t)address;
    if (only >= 0)
        test->low = test->high = only;
    return is_sound && address >= 0 && has_range != (only >= 0) && test->low <= test->high;
}

static const char *parse_ram(const json_t *json, When *when) {
    size_t count = json_is_array(json) ? json_array_size(json) : 1;
    if (count > WHEN_MOST_BYTES)
        return "an entry may look at 8 bytes of RAM at most";
    for (size_t i = 0; i < count; i++)
        if (!parse_byte(json_is_array(json) ? json_array_get(json, i) : json, &when->bytes[i]))
            return "a byte of RAM is like {\"at\": \"0x1a2\", \"is\": 3}, or has \"from\" and "
                   "\"to\" for \"is\"";
    when->count += when->byte_count = (int)count;
    return NULL;
}

static const char *parse_place(const json_t *json, When *when) {
    Point at = {-QUAD_MAX_REACH, -QUAD_MAX_REACH}, size = {2 * QUAD_MAX_REACH, 2 * QUAD_MAX_REACH};
    at.x *= !json_object_get(json, "width");
    at.y *= !json_object_get(json, "height");
    bool is_sound =
        json_is_object(json) &&
        member_number(json_object_get(json, "map"), 1, QUAD_MAX_REACH, &when->map) &&
        member_number(json_object_get(json, "x"), -QUAD_MAX_REACH, QUAD_MAX_REACH, &at.x) &&
        member_number(json_object_get(json, "y"), -QUAD_MAX_REACH, QUAD_MAX_REACH, &at.y) &&
        member_number(json_object_get(json, "width"), 1, QUAD_MAX_REACH, &size.x) &&
        member_number(json_object_get(json, "height"), 1, QUAD_MAX_REACH, &size.y);
    when->place = (Box){at.x, at.y, at.x + size.x, at.y + size.y};
    when->has_place = true;
    when->count++;
    return is_sound ? NULL
                    : "a place is like {\"map\": 1, \"x\": 300, \"width\": 200}, in whole numbers";
}

static const char *parse_near(const json_t *json, When *when) {
    const json_t *keys = json_object_get(json, "key");
    size_t count = json_is_array(keys) ? json_array_size(keys) : 1;
    bool is_sound = count && count <= WHEN_MOST_NEAR &&
                    member_number(json_object_get(json, "within"), 0, WHEN_FURTHEST, &when->within);
    for (size_t i = 0; is_sound && i < count; i++)
        is_sound = member_key(json_is_array(keys) ? json_array_get(keys, i) : keys, &when->near[i]);
    when->near_count = is_sound ? (int)count : 0;
    when->count++;
    return is_sound
               ? NULL
               : "what is near is like {\"key\": \"46548eecaa630370\", \"within\": 16}, with up "
                 "to 32 keys and 256 pixels";
}

static const char *parse_member(const char *name, json_t *value, When *when) {
    static const struct {
        const char *name;
        const char *(*parse)(const json_t *json, When *when);
    } kinds[] = {{"ram", parse_ram}, {"place", parse_place}, {"near", parse_near}};
    // A profile may publish a word under one of those names.
    for (int i = 0; i < COUNT_OF(kinds) && (json_is_object(value) || json_is_array(value)); i++)
        if (strcasecmp(name, kinds[i].name) == 0)
            return kinds[i].parse(value, when);
    char *written = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY);
    bool is_set =
        conditions_set(when->published, name, written ? written : json_string_value(value));
    free(written);
    when->count++;
    return is_set ? NULL : "conditions must be like {\"level\": 2}";
}

const char *when_parse(json_t *object, When **when) {
    *when = NULL;
    if (!object)
        return NULL;
    if (!json_is_object(object))
        return "conditions must be like {\"level\": 2}";
    When *parsed = calloc(1, sizeof *parsed + CONDITIONS_SIZE);
    if (!parsed)
        return strerror(ENOMEM);
    const char *name, *fault = NULL;
    json_t *value;
    json_object_foreach(object, name, value) {
        fault = fault ? fault : parse_member(name, value, parsed);
    }
    When *fitted = fault ? NULL : realloc(parsed, sizeof *parsed + strlen(parsed->published) + 1);
    *when = fitted ? fitted : parsed;
    return fault;
}

bool when_holds_in(const When *when, const char *conditions) {
    for (int i = 0; when && i < when->byte_count; i++) {
        const ByteTest *test = &when->bytes[i];
        int byte = conditions_byte(conditions, test->address);
        if (byte < 0 || (byte & test->mask) < test->low || (byte & test->mask) > test->high)
            return false;
    }
    return !when || conditions_match(conditions, when->published) >= 0;
}
