#include "base/file.h"
#include "base/key_map.h"
#include "support/scratch.h"
#include "support/test.h"

#include <unistd.h>

enum { KEYS = 300 };

static bool is_odd(void *value, void *values) {
    return ((char *)value - (char *)values) % 2;
}

static void key_map_agrees_with_an_array(void **state) {
    (void)state;
    uint64_t seed = 1;
    char values[KEYS];
    bool present[KEYS] = {false};
    KeyMap map = {0};
    for (int round = 0; round < 20000; round++) {
        int key = random_between(&seed, 1, KEYS - 1);
        present[key] = random_between(&seed, 0, 2) > 0;
        if (present[key])
            assert_true(key_map_put(&map, key, &values[key]));
        else
            key_map_remove(&map, key);
        if (round % 500)
            continue;
        key_map_sweep(&map, is_odd, values);
        size_t count = 0;
        for (int i = 1; i < KEYS; i++) {
            present[i] &= i % 2 == 0;
            count += present[i];
            assert_ptr_equal(key_map_get(&map, i), present[i] ? &values[i] : NULL);
        }
        assert_int_equal(map.count, count);
    }
    key_map_free(&map);
}

static void a_file_is_read_up_to_its_limit(void **state) {
    (void)state;
    const char *path = scratch_text("five", "12345");
    Buffer contents = {0};
    Error error;
    assert_true(file_read(path, 5, &contents, &error));
    assert_string_equal((char *)contents.bytes, "12345");
    buffer_free(&contents);
    assert_false(file_read(path, 4, &contents, &error));
    assert_int_equal(error.code, ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(key_map_agrees_with_an_array),
                                       cmocka_unit_test(a_file_is_read_up_to_its_limit)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
