#include "base/output.h"
#include "support/scratch.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static Error error;
static bool is_fat; // as a file system with no unnamed files

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, mode_t mode);
int __wrap_open(const char *path, int flags, mode_t mode) {
    errno = EOPNOTSUPP;
    return is_fat && (flags & O_TMPFILE) == O_TMPFILE ? -1 : __real_open(path, flags, mode);
}

static void seal_text(Buffer *ending, uint64_t hash) {
    char line[32];
    buffer_append(ending, line, snprintf(line, sizeof line, SEAL_FORMAT "\n", hash));
}

static const OutputKind sealed = {"not ours", .seal = seal_text};

static size_t count_drafts(void) {
    glob_t found = {0};
    glob(scratch_path(".*.part"), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void any_edit_breaks_a_seal(void **state) {
    (void)state;
    static uint8_t body[200000];
    uint64_t seed = 14;
    for (int round = 0; round < 200; round++) {
        size_t size = random_between(&seed, 0, round % 2 ? 100 : sizeof body);
        for (size_t i = 0; i < size; i += 50)
            body[i] = (uint8_t)random_next(&seed);
        const char *path = scratch_text("sealed", "");
        assert_true(output_write(path, &sealed, body, size, &error));
        assert_true(output_may_replace(path, &sealed, &error));
        Buffer file = {0};
        assert_true(file_read(path, SIZE_MAX, &file, &error));
        if (round % 3 == 0)
            file.bytes[random_between(&seed, 0, (int)file.size - 1)] ^= 1 << round % 8;
        else
            file.size += round % 3 == 1 ? 1 : -1;
        scratch_write("sealed", file.bytes, file.size);
        assert_false(output_write(path, &sealed, "new", 3, &error));
        assert_true(file_holds(path, file.bytes, file.size));
        buffer_free(&file);
    }
}

static void a_file_that_comes_meanwhile_stays(void **state) {
    (void)state;
    for (int fat = 0; fat < 2; fat++) {
        is_fat = fat;
        Output output;
        const char *path = scratch_path(fat ? "on fat" : "elsewhere");
        assert_true(output_open(&output, path, &sealed, &error));
        fputs("ours", output.stream);
        is_fat = false;
        scratch_text(basename(path), "theirs");
        assert_false(output_commit(&output, &error));
        assert_true(file_holds(path, "theirs", 6));
        assert_int_equal(count_drafts(), 0);
    }
}

static void what_a_kill_leaves_on_fat_is_taken_over(void **state) {
    (void)state;
    is_fat = true;
    const char *path = scratch_text("kept", "old");
    Output output, second;
    if (fork() == 0)
        _exit(output_open(&output, path, &vouched_file, &error) &&
              fputs("a long draft", output.stream) && fflush(output.stream));
    wait(NULL);
    assert_int_equal(count_drafts(), 1);
    assert_true(file_holds(path, "old", 3));
    assert_true(output_open(&output, path, &vouched_file, &error));
    assert_false(output_open(&second, path, &vouched_file, &error));
    fputs("new", output.stream);
    assert_true(output_commit(&output, &error));
    assert_true(file_holds(path, "new", 3));
    assert_int_equal(count_drafts(), 0);
    is_fat = false;
}

static void a_discarded_file_leaves_the_old_one(void **state) {
    (void)state;
    const char *path = scratch_text("kept", "old");
    Output output;
    assert_true(output_open(&output, path, &vouched_file, &error));
    fputs("new", output.stream);
    output_discard(&output);
    assert_true(file_holds(path, "old", 3));
    assert_int_equal(count_drafts(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_edit_breaks_a_seal),
                                       cmocka_unit_test(a_file_that_comes_meanwhile_stays),
                                       cmocka_unit_test(what_a_kill_leaves_on_fat_is_taken_over),
                                       cmocka_unit_test(a_discarded_file_leaves_the_old_one)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
