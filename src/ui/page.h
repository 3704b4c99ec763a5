// One screen of a menu, as a plain list of what is on it. It is built anew after every change.
//
//     page_begin(&page, "Look");
//     page_add(&page, (Item){ITEM_ROW, "Art", "HD", .mark = MARK_STEPS, .act = change_art});
//     layout_page(&page, canvas, width, height);
//     view_draw(canvas, &page, &focus, &chrome, &bitmap);
//
// All text is UTF-8, and is shown as it is: none is markup.
#pragma once

#include "base/buffer.h"
#include "stream/image.h"

#include <glib.h>

// In points, of which a page is about 1,280 wide and 800 high on any display.
typedef struct {
    double x, y, width, height;
} Rect;

typedef struct {
    const Image *image; // of colours, and borrowed; NULL for none
    float pixel_shape;
    bool is_smooth; // otherwise it is pixel art, and is enlarged as that
} Picture;

// Items of one kind that follow one another fill lines from left to right.
typedef enum {
    ITEM_ROW,   // one to a line
    ITEM_ENTRY, // of a long list, with its value below its label
    ITEM_CARD,  // the same, under a picture
    ITEM_BUTTON,
    ITEM_KEY,     // of a keyboard on the screen
    ITEM_HEADING, // these two never have the focus
    ITEM_TEXT,
} ItemKind;

typedef enum {
    MARK_NONE,
    MARK_OPENS, // another page
    MARK_STEPS, // left and right change its value
    MARK_OFF,
    MARK_ON,
} Mark;

typedef struct Item Item;

// `step` is -1 or 1 for left or right, and 0 if the item itself is chosen.
typedef void ItemAction(void *context, const Item *item, int step);

// Its texts may be NULL. They must be literals, or from page_text, or outlast the page.
struct Item {
    ItemKind kind;
    const char *label, *value;
    const char *second_value; // of a row, in a column of its own
    const char *help;         // shown while it has the focus
    Mark mark;
    bool is_first; // it has the focus as the page opens
    Picture picture;
    ItemAction *act; // may be NULL
    int number;
    const void
        *data; // these two are the action's. The focus stays with `data` as items come and go
    Rect box;  // from the top of the list
};

// Zeroed, it is empty.
typedef struct {
    const char *title, *subtitle;
    bool is_wide;     // otherwise its list is a column
    bool is_dialogue; // that column is short, and lies on a plate in the middle
    Picture picture;  // beside that column
    Buffer items;
    GStringChunk *texts;

    // From layout_page.
    double width, height, margin, length; // the last is the whole list's
    Rect list, back, scrollbar;
    Rect side, plate; // these have no width where they are left out
} Page;

void page_begin(Page *page, const char *title);
// Lasts until the page is begun again. Bytes that are not UTF-8 are replaced.
const char *page_text(Page *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
void page_add(Page *page, Item item);
void page_free(Page *page);

static inline int page_count(const Page *page) {
    return BUFFER_COUNT(page->items, Item);
}

// NULL if there is none of that index.
static inline Item *page_item(const Page *page, int index) {
    return index >= 0 && index < page_count(page) ? BUFFER_ITEMS(page->items, Item) + index : NULL;
}

static inline bool item_takes_focus(const Item *item) {
    return item && item->kind < ITEM_HEADING;
}

static inline bool rect_holds(Rect rect, double x, double y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
