// Which item of a page is pointed at, and how far its list is scrolled. The page is laid out.
#pragma once

#include "ui/page.h"

// Zeroed, it has yet to be settled.
typedef struct {
    bool is_settled;
    int index;            // -1 on a page with nothing to choose
    const void *data;     // that item's
    double scroll, glide; // what is shown is `glide` short of `scroll`
} Focus;

typedef enum {
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PAGE_UP,
    MOVE_PAGE_DOWN,
    MOVE_FIRST,
    MOVE_LAST,
} Move;

// Call after each layout.
void focus_settle(Focus *focus, const Page *page);
// With `reveals`, the list scrolls until the item is in sight.
void focus_set(Focus *focus, const Page *page, int index, bool reveals);
// Up and down go round at the ends.
void focus_move(Focus *focus, const Page *page, Move move);
void focus_scroll_to(Focus *focus, const Page *page, double scroll);
// The item that can have the focus at a point of the page, or -1.
int focus_find(const Focus *focus, const Page *page, double x, double y);
// The first item that ends below this place in the list.
int page_item_below(const Page *page, double y);

// Where an item is shown on the page.
static inline Rect focus_place(const Focus *focus, const Page *page, const Item *item) {
    Rect box = item->box;
    box.y += page->list.y - (focus->scroll - focus->glide);
    return box;
}
