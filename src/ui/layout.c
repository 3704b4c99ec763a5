#include "ui/layout.h"

#include "base/numbers.h"

enum {
    NARROWEST_WITH_SIDE = 900,
    COLUMN_BESIDE_PICTURE = 460,
    COLUMN_ALONE = 720,
    COLUMN_OF_DIALOGUE = 560,
    PLATE_PADDING = 32,
    GROUP_GAP = 14
};

const TextStyle paragraph_style = {17, 0xffc3c9d6, .lines = 12};

static const struct {
    double least_width, height, gap; // with no width, it has a line to itself
} shapes[] = {
    [ITEM_ROW] = {0, 44, 3},       [ITEM_ENTRY] = {340, 58, 6}, [ITEM_CARD] = {186, 0, 20},
    [ITEM_BUTTON] = {130, 46, 10}, [ITEM_KEY] = {44, 46, 6},    [ITEM_HEADING] = {0, 32, 0},
    [ITEM_TEXT] = {0, 0, 8}};

// A small window shows less, and has smaller letters only when it must.
double layout_scale(int width, int height, double density) {
    return fmax(fmin(width / 1280.0, height / 800.0),
                fmin(fmin(width / 780.0, height / 700.0), density));
}

static void lay_out_frame(Page *page, double width, double height) {
    bool is_narrow = width < NARROWEST_WITH_SIDE;
    double margin = is_narrow ? 24 : 48, room = width - 2 * margin;
    bool has_side = !page->is_wide && page->picture.image && !is_narrow;
    double column = page->is_wide ? room
                                  : fmin(room, has_side            ? COLUMN_BESIDE_PICTURE
                                               : page->is_dialogue ? COLUMN_OF_DIALOGUE
                                                                   : COLUMN_ALONE);
    Rect list = {has_side ? margin : (width - column) / 2, HEADER_HEIGHT, column,
                 height - HEADER_HEIGHT - FOOTER_HEIGHT};
    page->width = width;
    page->height = height;
    page->margin = margin;
    page->list = list;
    page->plate = (Rect){0};
    page->side = (Rect){list.x + column + margin, list.y + 6, has_side ? room - column - margin : 0,
                        list.height - 6};
    page->back = (Rect){list.x, 30, 40, 40};
    page->scrollbar = (Rect){list.x + column + 2, list.y, 22, list.height};
}

static double height_of(const Item *item, Canvas *canvas, double width) {
    if (item->kind == ITEM_TEXT)
        return canvas_measure(canvas, width, item->label, paragraph_style).height + 8;
    return item->kind == ITEM_CARD ? round(width * 0.7) + CARD_TEXT_HEIGHT
                                   : shapes[item->kind].height;
}

// Lays out the items from `first` on that are of its kind. Returns the index after them.
static int lay_out_group(Page *page, Canvas *canvas, int first) {
    ItemKind kind = page_item(page, first)->kind;
    int end = first;
    while (end < page_count(page) && page_item(page, end)->kind == kind)
        end++;
    double gap = shapes[kind].gap, least = shapes[kind].least_width;
    int columns = least ? max_int((int)((page->list.width + gap) / (least + gap)), 1) : 1;
    columns = kind == ITEM_BUTTON ? min_int(columns, end - first)
              : kind == ITEM_CARD ? min_int(columns, 5)
              : kind == ITEM_KEY  ? min_int(columns, 12)
                                  : columns;
    // Words above rows stand where their labels do.
    bool is_over_rows =
        kind >= ITEM_HEADING && page_item(page, end) && page_item(page, end)->kind == ITEM_ROW;
    double indent = is_over_rows ? ROW_PADDING : 0,
           width = (page->list.width + gap) / columns - gap - 2 * indent;
    for (int i = first; i < end; i++) {
        Item *item = page_item(page, i);
        int column = (i - first) % columns;
        item->box = (Rect){page->list.x + indent + column * (width + gap), page->length, width,
                           height_of(item, canvas, width)};
        if (column == columns - 1 || i == end - 1)
            page->length += item->box.height + (kind == ITEM_CARD ? gap / 2 : gap);
    }
    page->length += kind == ITEM_HEADING ? 6 : GROUP_GAP;
    return end;
}

static void centre_on_plate(Page *page) {
    double shift = round((page->list.height - page->length) / 2) - PLATE_PADDING;
    if (shift < 0)
        return;
    page->back.y += shift;
    page->list.y += shift;
    page->list.height = page->length;
    page->plate = (Rect){page->list.x - PLATE_PADDING, shift, page->list.width + 2 * PLATE_PADDING,
                         HEADER_HEIGHT + page->length + (page_count(page) ? 8 : -6)};
}

void layout_page(Page *page, Canvas *canvas, double width, double height) {
    lay_out_frame(page, width, height);
    page->length = 6; // room for the outline of a card
    for (int next = 0; next < page_count(page);)
        next = lay_out_group(page, canvas, next);
    if (page->is_dialogue)
        centre_on_plate(page);
}

Rect layout_stepper(Rect row) {
    double width = fmin(row.width * 0.48, 300);
    return (Rect){row.x + row.width - width, row.y, width, row.height};
}
