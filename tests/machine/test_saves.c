#include "base/numbers.h"
#include "machine/saves.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static Error error;

static json_t *with_files(const char *files) {
    json_t *saves = saves_create();
    assert_int_equal(json_object_set_new(saves, "files", json_loads(files, 0, NULL)), 0);
    return saves;
}

static void version_1_stays_readable(void **state) {
    (void)state;
    json_t *saves = saves_read(FIXTURES "/version1.saves.json", &error);
    Buffer bytes = {0};
    assert_true(
        saves_unpack(json_object_get(json_object_get(saves, "files"), "DATA/SCORE.DAT"), &bytes));
    assert_int_equal(bytes.size, 2);
    assert_memory_equal(bytes.bytes, "\x04\x56", 2);
    buffer_free(&bytes);
    json_decref(saves);
}

static void any_name_comes_back_from_its_key(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 500; round++) {
        char name[16] = "x", key[PATH_MAX], back[PATH_MAX];
        for (int i = 1; i < 15; i++)
            name[i] = (char)(random_between(&seed, 0, 3) ? random_between(&seed, '0', 255) : '%');
        assert_true(saves_key_of(key, name) && saves_name_of(back, key));
        assert_string_equal(back, name);
        json_t *text = json_string(key);
        assert_non_null(text);
        json_decref(text);
    }
}

static void what_makes_no_sense_is_refused(void **state) {
    (void)state;
    static const char *const faults[] = {
        "{\"../x\": true}", "{\"a/%2e%2e/x\": true}", "{\"/x\": true}", "{\"\": true}",
        "{\"x\": \"123\"}", "{\"x\": \"zz\"}",        "{\"x\": 1}",     "[]"};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        json_t *saves = with_files(faults[i]);
        assert_false(saves_check(saves, "these", &error));
        json_decref(saves);
    }
    assert_null(saves_read(scratch_text("new.json", "{\"burnish_saves\": 2}"), &error));
    assert_contains(error.message, "newer");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(version_1_stays_readable),
                                       cmocka_unit_test(any_name_comes_back_from_its_key),
                                       cmocka_unit_test(what_makes_no_sense_is_refused)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
