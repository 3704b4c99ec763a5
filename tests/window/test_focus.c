// Layout and focus, on pages that are made at random.
#include "base/numbers.h"

#include "support/test.h"
#include "ui/view.h"

static Canvas *canvas;

static void fill_at_random(Page *page, uint64_t *seed) {
    static const char *const texts[] = {"",       "<b>x</b> &amp;", "مغامرة",
                                        "ゼルダ", "two\nlines",     "caf\xe9"};
    page_begin(page, "Title");
    page->is_wide = random_next(seed) % 2;
    page->is_dialogue = !page->is_wide && random_next(seed) % 2;
    for (int groups = random_between(seed, 0, 6); groups--;) {
        ItemKind kind = random_between(seed, ITEM_ROW, ITEM_TEXT);
        for (int count = random_between(seed, 1, kind < ITEM_HEADING ? 14 : 2); count--;)
            page_add(page,
                     (Item){kind, page_text(page, "%s", texts[random_next(seed) % COUNT_OF(texts)]),
                            "value", .mark = random_between(seed, MARK_NONE, MARK_ON)});
    }
    layout_page(page, canvas, random_between(seed, 620, 1900), random_between(seed, 540, 1000));
}

static void visit(const Page *page, Focus focus, bool *seen) {
    if (focus.index < 0 || seen[focus.index])
        return;
    seen[focus.index] = true;
    focus.glide = 0;
    const Item *item = page_item(page, focus.index);
    Rect box = focus_place(&focus, page, item);
    assert_true(item_takes_focus(item));
    assert_true(box.y >= page->list.y - 1e-6 &&
                box.y + box.height <= page->list.y + page->list.height + 1e-6);
    assert_int_equal(focus_find(&focus, page, box.x + box.width / 2, box.y + box.height / 2),
                     focus.index);
    for (Move move = MOVE_UP; move <= MOVE_LAST; move++) {
        Focus next = focus;
        focus_move(&next, page, move);
        assert_true(item_takes_focus(page_item(page, next.index)));
        if (move <= MOVE_RIGHT)
            visit(page, next, seen);
    }
}

static void the_arrows_reach_each_item_and_show_it_whole(void **state) {
    (void)state;
    Page page = {0};
    for (uint64_t round = 0, seed = 5; round < 200; round++) {
        bool seen[100] = {0};
        Focus focus = {0};
        fill_at_random(&page, &seed);
        focus_settle(&focus, &page);
        visit(&page, focus, seen);
        for (int i = 0; i < page_count(&page); i++)
            assert_int_equal(seen[i], item_takes_focus(page_item(&page, i)));
    }
    page_free(&page);
}

static void the_focus_stays_with_its_item_as_others_arrive(void **state) {
    (void)state;
    static const char games[300];
    Page page = {0};
    Focus focus = {0};
    for (int first = 200; first >= 0; first -= 100) {
        page_begin(&page, "");
        for (int i = first; i < COUNT_OF(games); i++)
            page_add(&page, (Item){ITEM_ENTRY, "", .is_first = i == 250, .data = &games[i]});
        layout_page(&page, canvas, 1280, 800);
        focus_settle(&focus, &page);
        assert_int_equal(focus.index, 250 - first);
        assert_true(rect_holds(page.list, page.list.x,
                               focus_place(&focus, &page, page_item(&page, focus.index)).y));
    }
    page_free(&page);
}

// Of the pixels in the title that are not background, the share that has its full colour.
static double sharpness_at(int scale) {
    Page page = {0};
    Bitmap bitmap = {0};
    assert_true(bitmap_resize(&bitmap, 640 * scale, 540 * scale, &(Error){0}));
    page_begin(&page, "HILLTOP");
    layout_page(&page, canvas, 640, 540);
    view_draw(canvas, &page, &(Focus){.index = -1}, &(Chrome){0}, &bitmap);
    int inked = 0, full = 0;
    for (int i = 0; i < bitmap.width * HEADER_HEIGHT * scale; i++) {
        inked += (bitmap.pixels[i] & 0xffffff) != (bitmap.pixels[0] & 0xffffff);
        full += (bitmap.pixels[i] & 0xff) > 0xf0;
    }
    bitmap_free(&bitmap);
    page_free(&page);
    return (double)full / inked;
}

static void letters_are_drawn_at_the_displays_resolution(void **state) {
    (void)state;
    double coarse = sharpness_at(1), fine = sharpness_at(4);
    assert_true(fine > 0.75 && 1 - fine < (1 - coarse) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arrows_reach_each_item_and_show_it_whole),
        cmocka_unit_test(the_focus_stays_with_its_item_as_others_arrive),
        cmocka_unit_test(letters_are_drawn_at_the_displays_resolution)};
    canvas = canvas_create();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_destroy(canvas);
    return failures;
}
