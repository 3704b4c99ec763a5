#include "base/file.h"
#include "base/numbers.h"
#include "pack/pack.h"
#include "stream/conditions.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#define ENTRY(file, more)                                                                          \
    "{\"key\": \"00000000000000Ab\", \"file\": \"" file "\", \"width\": 2, \"height\": 3" more "}"
#define MANIFEST(entries) "{\"format\": 1, \"game\": \"Test\", \"images\": [" entries "]}"
#define SECOND(list, more)                                                                         \
    "{\"format\": 2, " list "[" ENTRY("a", more) "], \"images\": [" ENTRY("ok", "") "]}"
#define SECOND_IMAGE(more) "{\"format\": 2, \"images\": [" ENTRY("a", more) "," ENTRY("ok", "") "]}"

static Error error, complaint;

static void note(void *context, const char *message) {
    (void)context;
    error_set(&complaint, ERROR_FORMAT, "%s", message);
}

static Pack *open_folder(const char *manifest) {
    mkdir(scratch_path("pack"), 0700);
    scratch_text("pack/pack.json", manifest);
    return pack_open(scratch_path("pack"), note, NULL, &error);
}

static const char *write_png(const char *name, int width, int height) {
    Bitmap bitmap = {0};
    assert_true(bitmap_resize(&bitmap, width, height, &error));
    memset(bitmap.pixels, 0xff, sizeof(Colour) * width * height);
    assert_true(bitmap_write_png(&bitmap, scratch_path(name), &error));
    bitmap_free(&bitmap);
    return scratch_path(name);
}

// Closes the pack. Returns the width of its first image, or 0.
static int decode_first(Pack *pack) {
    assert_non_null(pack);
    Bitmap bitmap = {0};
    int width = pack_decode(pack, &pack->entries[0], &bitmap, &error) ? bitmap.width : 0;
    bitmap_free(&bitmap);
    pack_close(pack);
    return width;
}

static Pack *open_zip(const char *manifest_name, const char *name, const void *bytes, size_t size) {
    static const char manifest[] = MANIFEST(ENTRY("art/a.png", ""));
    zip_t *zip = zip_open(scratch_path("pack.zip"), ZIP_CREATE | ZIP_TRUNCATE, NULL);
    zip_source_t *first = zip ? zip_source_buffer(zip, manifest, strlen(manifest), 0) : NULL;
    zip_source_t *second = zip ? zip_source_buffer(zip, bytes, size, 0) : NULL;
    if (!first || !second)
        return NULL;
    zip_file_add(zip, manifest_name, first, 0);
    zip_file_add(zip, name, second, 0);
    assert_int_equal(zip_close(zip), 0);
    return pack_open(scratch_path("pack.zip"), note, NULL, &error);
}

static void a_bad_manifest_is_named(void **state) {
    (void)state;
    static const char *const faults[][2] = {{"{\n\"format\": 1,\n}", "pack.json:3: "},
                                            {"[]", "must say \"format\""},
                                            {"{\"format\": 3}", "has format 3"},
                                            {"{\"format\": 1}", "no list of images"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        assert_null(open_folder(faults[i][0]));
        assert_contains(error.message, faults[i][1]);
    }
    assert_null(pack_open(scratch_text("text.zip", "no"), note, NULL, &error));
    assert_contains(error.message, "neither a folder nor a whole ZIP");
}

static void a_bad_entry_is_named_and_skipped(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {MANIFEST(ENTRY("../up.png", "") "," ENTRY("ok", "")),
         "(../up.png) is skipped: its file is outside"},
        {MANIFEST(ENTRY("/etc/x", "") "," ENTRY("ok", "")), "outside"},
        {MANIFEST(ENTRY("a", ", \"palette\": 0") "," ENTRY("ok", "")), "its palette"},
        {MANIFEST(ENTRY("a", ", \"context\": \"12\"") "," ENTRY("ok", "")), "16 hexadecimal"},
        {MANIFEST(ENTRY("a", ", \"when\": \"level 2\"") "," ENTRY("ok", "")), "conditions must"},
        {SECOND_IMAGE(", \"margin\": [1, 2]"), "a margin is"},
        {SECOND_IMAGE(", \"margin\": [0, 0, 0, 257]"), "a margin is"},
        {SECOND_IMAGE(", \"frames\": 65"), "frames must"},
        {SECOND_IMAGE(", \"fps\": 7.5"), "frames must"},
        {SECOND_IMAGE(", \"frames\": 64, \"margin\": [256, 0, 0, 0]"), "passes 16384"},
        {SECOND("\"places\": ", ""), "place 1 (a) is skipped: its map"},
        {SECOND("\"layers\": ", ", \"map\": 1, \"repeat\": true"), "repeat must"},
        {SECOND("\"layers\": ", ", \"map\": 1, \"parallax\": 0.5"),
         "layer 1 (a) is skipped: parallax"},
        {MANIFEST("7," ENTRY("ok", "")), "image 1 (with no name)"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        Pack *pack = open_folder(faults[i][0]);
        assert_int_equal(pack->entry_count, 1);
        assert_contains(complaint.message, faults[i][1]);
        pack_close(pack);
    }
}

static void a_pack_from_windows_opens(void **state) {
    (void)state;
    Pack *pack = open_folder("\357\273\277" MANIFEST(ENTRY("Art\\\\Ship.png", "") "\r\n"));
    mkdir(scratch_path("pack/art"), 0700);
    write_png("pack/art/ship.PNG", 8, 12);
    assert_true(pack_check_game(pack, "TEST", NULL, &error));
    assert_false(pack_check_game(pack, "Other", "abc", &error));
    assert_contains(error.message, "another game: Test, not Other");
    assert_int_equal(decode_first(pack), 8);
}

static void an_image_of_the_wrong_size_is_named(void **state) {
    (void)state;
    static const int sizes[][2] = {{5, 6}, {4, 9}, {1, 1}, {34, 51}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Pack *pack = open_folder(MANIFEST(ENTRY("a.png", "")));
        write_png("pack/a.png", sizes[i][0], sizes[i][1]);
        assert_int_equal(decode_first(pack), 0);
        assert_contains(error.message,
                        i < 3 ? "not 2 by 3 times one whole number" : "a.png is too large");
    }
}

static void a_link_cannot_lead_outside(void **state) {
    (void)state;
    Pack *pack = open_folder(MANIFEST(ENTRY("link.png", "")));
    assert_int_equal(symlink(write_png("packed.png", 2, 3), scratch_path("pack/link.png")), 0);
    assert_int_equal(decode_first(pack), 0);
    assert_contains(error.message, "leads outside");
}

static void a_zip_may_wrap_a_folder_but_not_escape_or_explode(void **state) {
    (void)state;
    Buffer png = {0};
    assert_true(file_read(write_png("a.png", 4, 6), SIZE_MAX, &png, &error));
    assert_int_equal(decode_first(open_zip("pack.json", "art/a.png", png.bytes, png.size)), 4);
    assert_int_equal(
        decode_first(open_zip("My pack/pack.json", "My pack/Art/A.png", png.bytes, png.size)), 4);
    assert_int_equal(decode_first(open_zip("W\\pack.json", "W\\art\\a.png", png.bytes, png.size)),
                     4);
    assert_null(open_zip("pack.json", "art/../../a.png", png.bytes, png.size));
    assert_contains(error.message, "outside itself");
    buffer_free(&png);
    void *zeros = calloc(20, 1 << 20);
    assert_int_equal(decode_first(open_zip("pack.json", "art/a.png", zeros, 20 << 20)), 0);
    assert_contains(error.message, "art/a.png expands past");
    free(zeros);
}

static void the_number_of_images_is_limited(void **state) {
    (void)state;
    static const char entry[] = ENTRY("a", "") ",";
    for (int count = PACK_MAX_IMAGES; count <= PACK_MAX_IMAGES + 1; count++) {
        Buffer text = {0};
        buffer_append(&text, MANIFEST(""), strlen(MANIFEST("")) - 2);
        for (int i = 1; i <= count; i++)
            buffer_append(&text, entry, strlen(entry) - (i == count));
        buffer_append(&text, "]}", 3);
        Pack *pack = open_folder((const char *)text.bytes);
        assert_int_equal(pack != NULL, count == PACK_MAX_IMAGES);
        pack_close(pack);
        buffer_free(&text);
    }
    assert_int_equal(error.code, ERROR_LIMIT);
}

static void conditions_are_replaced_withdrawn_and_bounded(void **state) {
    (void)state;
    char conditions[CONDITIONS_SIZE] = "", long_value[CONDITIONS_SIZE - 2] = "";
    assert_true(conditions_set(conditions, "level", "1") &&
                conditions_set(conditions, "lev", "9") && conditions_set(conditions, "Level", "2"));
    assert_string_equal(conditions, "lev=9 Level=2");
    assert_int_equal(conditions_match(conditions, "level=2 lev=9"), 2);
    assert_true(conditions_set(conditions, "lev", NULL) &&
                conditions_set(conditions, "level", NULL));
    assert_string_equal(conditions, "");
    memset(long_value, 'x', sizeof long_value - 1);
    assert_false(conditions_set(conditions, "a b", "1") ||
                 conditions_set(conditions, "ab", long_value));
    assert_true(conditions_set(conditions, "a", long_value));
    assert_int_equal(strlen(conditions), CONDITIONS_SIZE - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_manifest_is_named),
        cmocka_unit_test(a_bad_entry_is_named_and_skipped),
        cmocka_unit_test(a_pack_from_windows_opens),
        cmocka_unit_test(an_image_of_the_wrong_size_is_named),
        cmocka_unit_test(a_link_cannot_lead_outside),
        cmocka_unit_test(a_zip_may_wrap_a_folder_but_not_escape_or_explode),
        cmocka_unit_test(the_number_of_images_is_limited),
        cmocka_unit_test(conditions_are_replaced_withdrawn_and_bounded)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
