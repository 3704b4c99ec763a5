// The part of Jansson that reads recordings and packs, over values that the browser has parsed.
#include "core/page.h"

#include <string.h>

typedef struct Value {
    json_t json;
    struct Value *next; // in its parent
    Buffer members;     // of Member
    const char *text;   // lies after the key
    char key[];
} Value;

typedef Value *Member;

static const char *const kinds[] = {
    [JSON_OBJECT] = "object", [JSON_ARRAY] = "array", [JSON_STRING] = "string",
    [JSON_INTEGER] = "",      [JSON_REAL] = "number", [JSON_TRUE] = "true",
    [JSON_FALSE] = "false",   [JSON_NULL] = "null"};

static json_type type_of(const char *kind, const char *text) {
    int type = 0;
    while (type < JSON_NULL && strcmp(kinds[type], kind) != 0)
        type++;
    return type == JSON_REAL && !strpbrk(text, ".e") ? JSON_INTEGER : (json_type)type;
}

static size_t member_count(const json_t *json, json_type type) {
    return json && json->type == type ? BUFFER_COUNT(((const Value *)json)->members, Member) : 0;
}

static Value *member_at(const json_t *json, json_type type, size_t index) {
    return index < member_count(json, type)
               ? BUFFER_ITEMS(((const Value *)json)->members, Member)[index]
               : NULL;
}

json_t *core_add_json(json_t *parent, const char *key, const char *kind, const char *text) {
    size_t key_size = strlen(key) + 1, text_size = strlen(text) + 1;
    Value *value = malloc(sizeof *value + key_size + text_size);
    if (!value)
        return NULL;
    *value = (Value){.json = {type_of(kind, text), 1}};
    memcpy(value->key, key, key_size);
    value->text = memcpy(value->key + key_size, text, text_size);
    if (!parent)
        return &value->json;
    Value *last = member_at(parent, parent->type, member_count(parent, parent->type) - 1);
    if (!buffer_append(&((Value *)parent)->members, &value, sizeof(Member))) {
        free(value);
        return NULL;
    }
    if (last)
        last->next = value;
    return &value->json;
}

void core_free_json(json_t *root) {
    json_decref(root);
}

json_t *json_loadb(const char *buffer, size_t buflen, size_t flags, json_error_t *error) {
    (void)flags;
    json_error_t unheard;
    error = error ? error : &unheard;
    return page_parse_json(buffer, buflen, &error->line, error->text, sizeof error->text);
}

// The page limits how deep values lie.
void json_delete(json_t *json) {
    for (size_t i = 0; i < member_count(json, json->type); i++)
        json_delete(&member_at(json, json->type, i)->json);
    buffer_free(&((Value *)json)->members);
    free(json);
}

json_t *json_object_get(const json_t *object, const char *key) {
    Value *member = member_at(object, JSON_OBJECT, 0);
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return (json_t *)member;
}

void *json_object_iter(json_t *object) {
    return member_at(object, JSON_OBJECT, 0);
}

void *json_object_iter_next(json_t *object, void *iter) {
    (void)object;
    return ((Value *)iter)->next;
}

const char *json_object_iter_key(void *iter) {
    return iter ? ((Value *)iter)->key : NULL;
}

json_t *json_object_iter_value(void *iter) {
    return iter;
}

void *json_object_key_to_iter(const char *key) {
    return (void *)(key - offsetof(Value, key));
}

size_t json_array_size(const json_t *array) {
    return member_count(array, JSON_ARRAY);
}

json_t *json_array_get(const json_t *array, size_t index) {
    return (json_t *)member_at(array, JSON_ARRAY, index);
}

const char *json_string_value(const json_t *string) {
    return json_is_string(string) ? ((const Value *)string)->text : NULL;
}

double json_number_value(const json_t *json) {
    return json_is_number(json) ? strtod(((const Value *)json)->text, NULL) : 0;
}

// Only of what has no members, which is all that a condition can be.
char *json_dumps(const json_t *json, size_t flags) {
    (void)flags;
    return json_is_object(json) || json_is_array(json) ? NULL : strdup(((const Value *)json)->text);
}
