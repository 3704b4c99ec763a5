#include "support/test.h"
#include "window/notes.h"

static void every_new_note_is_news_and_the_last_few_are_kept(void **state) {
    (void)state;
    Notes notes = {0};
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(notes_add(&notes, "first"), frame == 0);
        assert_int_equal(notes_add(&notes, "second"), frame == 0);
    }
    for (int i = 1; i < MOST_NOTES; i++)
        assert_true(notes_add(&notes, phrase_of("%d", i).text));
    assert_int_equal(notes.count, MOST_NOTES);
    assert_string_equal(notes.lines[0].text, "second");
    assert_string_equal(notes.lines[1].text, "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_new_note_is_news_and_the_last_few_are_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
