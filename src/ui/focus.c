#include "ui/focus.h"

#include "base/numbers.h"

// So much of what comes next stays in sight.
enum { PEEK = 48 };

void focus_scroll_to(Focus *focus, const Page *page, double scroll) {
    double room = page->list.height;
    scroll = clamp(scroll, 0, fmax(page->length - room, 0));
    focus->glide = clamp(focus->glide + scroll - focus->scroll, -room, room);
    focus->scroll = scroll;
}

// The next in that direction that can have the focus, from `index` itself on; or -1.
static int next_to_take(const Page *page, int index, int direction) {
    while (page_item(page, index) && !item_takes_focus(page_item(page, index)))
        index += direction;
    return page_item(page, index) ? index : -1;
}

void focus_set(Focus *focus, const Page *page, int index, bool reveals) {
    const Item *item = page_item(page, index);
    focus->index = item ? index : -1;
    focus->data = item ? item->data : NULL;
    if (!item || !reveals)
        return;
    // Text above the first item can be read in no other way.
    double top = index == next_to_take(page, 0, 1) ? 0 : item->box.y - PEEK;
    focus_scroll_to(
        focus, page,
        fmax(fmin(focus->scroll, top), item->box.y + item->box.height + PEEK - page->list.height));
}

void focus_settle(Focus *focus, const Page *page) {
    int wanted = -1;
    for (int i = 0; wanted < 0 && i < page_count(page); i++) {
        const Item *item = page_item(page, i);
        if (focus->is_settled ? focus->data && item->data == focus->data : item->is_first)
            wanted = i;
    }
    if (wanted < 0)
        wanted = clamp_int(focus->index, 0, page_count(page) - 1);
    int index = next_to_take(page, wanted, 1);
    index = index < 0 ? next_to_take(page, wanted, -1) : index;
    double glide = focus->glide;
    focus_scroll_to(focus, page, focus->scroll);
    focus_set(focus, page, index, !focus->is_settled || index != focus->index);
    focus->glide = focus->is_settled ? glide : 0;
    focus->is_settled = true;
}

int page_item_below(const Page *page, double y) {
    int low = 0;
    for (int high = page_count(page); low < high;) {
        int middle = (low + high) / 2;
        Rect box = page_item(page, middle)->box;
        if (box.y + box.height > y)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static double centre_of(const Item *item) {
    return item->box.x + item->box.width / 2;
}

// Of those in the same line as `index`.
static int nearest_in_line(const Page *page, int index, double x) {
    double y = page_item(page, index)->box.y;
    int best = page_item_below(page, y);
    for (int i = best; page_item(page, i) && page_item(page, i)->box.y == y; i++)
        if (fabs(centre_of(page_item(page, i)) - x) < fabs(centre_of(page_item(page, best)) - x))
            best = i;
    return best;
}

static int in_next_line(const Page *page, int from, int direction) {
    int index = from;
    while (page_item(page, index) && page_item(page, index)->box.y == page_item(page, from)->box.y)
        index += direction;
    index = next_to_take(page, index, direction);
    return index >= 0 ? index
                      : next_to_take(page, direction > 0 ? 0 : page_count(page) - 1, direction);
}

static int a_page_away(const Page *page, const Item *from, int direction) {
    int index = page_item_below(page, from->box.y + direction * (page->list.height - 2 * PEEK));
    index = min_int(index, page_count(page) - 1);
    int found = next_to_take(page, index, direction);
    return found >= 0 ? found : next_to_take(page, index, -direction);
}

void focus_move(Focus *focus, const Page *page, Move move) {
    const Item *from = page_item(page, focus->index);
    if (!from)
        return;
    int direction = move % 2 ? 1 : -1, index = focus->index + direction;
    // From a row, the start of a line is what is meant.
    double x = from->kind == ITEM_ROW ? from->box.x : centre_of(from);
    if (move == MOVE_UP || move == MOVE_DOWN)
        index = nearest_in_line(page, in_next_line(page, focus->index, direction), x);
    else if (move == MOVE_PAGE_UP || move == MOVE_PAGE_DOWN)
        index = nearest_in_line(page, a_page_away(page, from, direction), x);
    else if (move == MOVE_FIRST || move == MOVE_LAST)
        index = next_to_take(page, move == MOVE_FIRST ? 0 : page_count(page) - 1, -direction);
    else if (from->kind == ITEM_ROW || !page_item(page, index) ||
             page_item(page, index)->kind != from->kind)
        index = focus->index;
    focus_set(focus, page, index, true);
}

int focus_find(const Focus *focus, const Page *page, double x, double y) {
    if (!rect_holds(page->list, x, y))
        return -1;
    y += focus->scroll - focus->glide - page->list.y;
    for (int i = page_item_below(page, y); page_item(page, i) && page_item(page, i)->box.y <= y;
         i++)
        if (item_takes_focus(page_item(page, i)) && rect_holds(page_item(page, i)->box, x, y))
            return i;
    return -1;
}
