#include "ui/view.h"

#include "base/numbers.h"

enum { RADIUS = 9, ARROW_ROOM = 30 };

static const Colour background = 0xff11141b, plate = 0x12ffffff, accent = 0xffffc86e,
                    bright = 0xffeef1f7, faint = 0xff939cb0, on_accent = 0xff1a1408,
                    faint_on_accent = 0xff4d3a14;

static Rect inset(Rect rect, double x, double y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static Rect strip(Rect rect, double top, double height) {
    return (Rect){rect.x, rect.y + top, rect.width, height};
}

static void draw_tick(Canvas *canvas, Rect inner, bool is_on, Colour colour) {
    Rect ring = {inner.x + inner.width - 18, inner.y + inner.height / 2 - 9, 18, 18};
    canvas_outline(canvas, ring, 9, 1.8, colour);
    if (is_on)
        canvas_fill(canvas, inset(ring, 4, 4), 5, colour);
}

// Returns the width that is left for its label.
static double draw_value(Canvas *canvas, const Item *item, Rect box, Colour colour,
                         bool has_focus) {
    Rect inner = inset(box, ROW_PADDING, 0), stepper = layout_stepper(box);
    double middle = box.y + box.height / 2;
    if (item->mark == MARK_STEPS) {
        canvas_chevron(canvas, stepper.x + ROW_PADDING, middle, -1, colour);
        canvas_chevron(canvas, inner.x + inner.width - 4, middle, 1, colour);
        canvas_text(canvas, inset(stepper, ARROW_ROOM, 0), item->value,
                    (TextStyle){17, has_focus ? on_accent : bright, .align = ALIGN_CENTRE});
        return stepper.x - inner.x;
    }
    if (item->second_value) {
        double column = inner.width * 0.27;
        const char *values[] = {item->value, item->second_value};
        for (int i = 0; i < COUNT_OF(values); i++)
            canvas_text(
                canvas,
                (Rect){inner.x + inner.width - (2 - i) * column, box.y, column - 12, box.height},
                values[i], (TextStyle){16, colour});
        return inner.width - 2 * column - 12;
    }
    if (item->mark == MARK_OPENS)
        canvas_chevron(canvas, inner.x + inner.width - 4, middle, 1, colour);
    if (item->mark >= MARK_OFF)
        draw_tick(canvas, inner, item->mark == MARK_ON,
                  item->mark == MARK_ON && !has_focus ? accent : colour);
    inner.width -= item->mark ? ARROW_ROOM : 0;
    TextStyle style = {16, colour, .align = ALIGN_RIGHT};
    double width =
        item->value ? canvas_measure(canvas, inner.width * 0.55, item->value, style).width + 1 : 0;
    canvas_text(canvas, (Rect){inner.x + inner.width - width, box.y, width, box.height},
                item->value, style);
    return inner.width - width - 8;
}

// In the place of a picture: a colour of its own, and the start of its name.
static void draw_stand_in(Canvas *canvas, const Item *item, Rect frame) {
    static const Colour tints[] = {0xff27324d, 0xff3a2b4a, 0xff1f3d3f, 0xff45302a, 0xff2c3d29};
    canvas_fill(canvas, frame, RADIUS,
                item->mark == MARK_OFF ? plate : tints[g_str_hash(item->label) % COUNT_OF(tints)]);
    g_autofree char *initial = g_utf8_substring(item->label, 0, *item->label ? 1 : 0);
    canvas_text(canvas, frame, item->mark == MARK_OFF ? "+" : initial,
                (TextStyle){48, 0x50ffffff, item->mark != MARK_OFF, ALIGN_CENTRE});
}

static void draw_card(Canvas *canvas, const Item *item, Rect box, bool has_focus) {
    Rect frame = strip(box, 0, box.height - CARD_TEXT_HEIGHT);
    if (item->picture.image) {
        canvas_picture(canvas, frame, RADIUS, item->picture);
        canvas_outline(canvas, inset(frame, 0.5, 0.5), RADIUS, 1, plate);
    } else {
        draw_stand_in(canvas, item, frame);
    }
    if (has_focus)
        canvas_outline(canvas, inset(frame, -4, -4), RADIUS + 4, 3, accent);
    canvas_text(canvas, strip(inset(box, 2, 0), frame.height + 10, 22), item->label,
                (TextStyle){16, has_focus ? accent : bright, true});
    canvas_text(canvas, strip(inset(box, 2, 0), frame.height + 32, 18), item->value,
                (TextStyle){13.5, faint});
}

static void draw_item(Canvas *canvas, const Page *page, const Focus *focus, int index) {
    const Item *item = page_item(page, index);
    Rect box = focus_place(focus, page, item);
    bool has_focus = index == focus->index;
    Colour first = has_focus ? on_accent : bright, second = has_focus ? faint_on_accent : faint;
    Rect inner = inset(box, ROW_PADDING, 0);
    if (item_takes_focus(item) && item->kind != ITEM_CARD && (has_focus || item->kind != ITEM_ROW))
        canvas_fill(canvas, box, RADIUS, has_focus ? accent : plate);
    switch (item->kind) {
    case ITEM_ROW:
        inner.width = draw_value(canvas, item, box, second, has_focus);
        canvas_text(canvas, inner, item->label, (TextStyle){18, first, has_focus});
        break;
    case ITEM_ENTRY:
        canvas_text(canvas, strip(inner, 8, 24), item->label, (TextStyle){16.5, first, has_focus});
        canvas_text(canvas, strip(inner, 32, 18), item->value, (TextStyle){13, second});
        break;
    case ITEM_CARD:
        draw_card(canvas, item, box, has_focus);
        break;
    case ITEM_BUTTON:
    case ITEM_KEY:
        canvas_text(canvas, inset(box, 4, 0), item->label,
                    (TextStyle){16.5, first, has_focus, ALIGN_CENTRE});
        break;
    case ITEM_HEADING:
        if (item->second_value)
            draw_value(canvas, item, inset(box, -ROW_PADDING, 0), faint, false);
        canvas_text(canvas, box, item->label, (TextStyle){16, faint, true});
        break;
    case ITEM_TEXT:
        canvas_text(canvas, box, item->label, paragraph_style);
        break;
    }
}

static void draw_list(Canvas *canvas, const Page *page, const Focus *focus) {
    Rect list = page->list, clip = inset(list, -8, 0);
    double top = focus->scroll - focus->glide;
    canvas_clip(canvas, &clip);
    for (int i = page_item_below(page, top);
         page_item(page, i) && page_item(page, i)->box.y < top + list.height; i++)
        draw_item(canvas, page, focus, i);
    canvas_clip(canvas, NULL);
    if (page->length <= list.height)
        return;
    double length = fmax(list.height * list.height / page->length, 36);
    canvas_fill(
        canvas,
        (Rect){page->scrollbar.x + 10,
               list.y + (list.height - length) * clamp(top / (page->length - list.height), 0, 1), 5,
               length},
        2.5, 0x48ffffff);
}

static void draw_header(Canvas *canvas, const Page *page, bool can_go_back) {
    Rect back = page->back;
    double left = back.x + (can_go_back ? back.width + 16 : 0),
           width =
               (page->side.width ? page->width - page->margin : back.x + page->list.width) - left;
    if (can_go_back) {
        canvas_fill(canvas, back, back.width / 2, plate);
        canvas_chevron(canvas, back.x + back.width / 2 - 1, back.y + back.height / 2, -1, bright);
    }
    canvas_text(canvas, (Rect){left, back.y - (page->subtitle ? 10 : 0), width, back.height},
                page->title, (TextStyle){28, bright, true});
    canvas_text(canvas, (Rect){left, back.y + 30, width, 20}, page->subtitle,
                (TextStyle){15, faint});
}

static void draw_side(Canvas *canvas, const Page *page, const char *help) {
    enum { HELP_ROOM = 100 };
    Rect place = picture_fit(page->picture, strip(page->side, 0, page->side.height - HELP_ROOM));
    place.y = page->side.y;
    canvas_picture(canvas, place, RADIUS, page->picture);
    canvas_outline(canvas, inset(place, 0.5, 0.5), RADIUS, 1, plate);
    canvas_text(canvas, strip(page->side, place.height + 20, HELP_ROOM), help,
                (TextStyle){16.5, paragraph_style.colour, .align = ALIGN_CENTRE, .lines = 3});
}

static void draw_footer(Canvas *canvas, const Page *page, const Chrome *chrome, const char *help) {
    const TextStyle key_style = {13, bright, true, ALIGN_CENTRE}, word_style = {14.5, faint};
    Rect line = {page->margin, page->height - FOOTER_HEIGHT / 2.0 - 12,
                 page->width - 2 * page->margin, 24};
    canvas_fill(canvas, (Rect){0, page->height - FOOTER_HEIGHT, page->width, FOOTER_HEIGHT}, 0,
                0x40000000);
    // Where there is no room for both, the help is of more use.
    bool shows_hints =
        !help || canvas_measure(canvas, line.width, help, word_style).width < line.width - 360;
    for (int i = COUNT_OF(chrome->hints) - 1; shows_hints && i >= 0; i--) {
        Hint hint = chrome->hints[i];
        if (!hint.key)
            continue;
        double words = canvas_measure(canvas, line.width, hint.words, word_style).width + 1,
               key = fmax(canvas_measure(canvas, line.width, hint.key, key_style).width + 14,
                          line.height);
        Rect cap = {line.x + line.width - words - 8 - key, line.y, key, line.height};
        canvas_fill(canvas, cap, 6, 0x26ffffff);
        canvas_text(canvas, cap, hint.key, key_style);
        canvas_text(canvas, (Rect){cap.x + key + 8, line.y, words, line.height}, hint.words,
                    word_style);
        line.width = cap.x - 20 - line.x;
    }
    canvas_text(canvas, line, help, word_style);
}

static void draw_message(Canvas *canvas, const Page *page, const char *message) {
    const TextStyle style = {16.5, bright, .align = ALIGN_CENTRE, .lines = 6};
    Rect size =
        canvas_measure(canvas, fmin(page->width - 2 * page->margin - 40, 720), message, style);
    Rect text = {(page->width - size.width) / 2, page->height - FOOTER_HEIGHT - 30 - size.height,
                 size.width + 1, size.height};
    canvas_fill(canvas, inset(text, -20, -14), 12, 0xff2b3242);
    canvas_outline(canvas, inset(text, -20, -14), 12, 1, 0x30ffffff);
    canvas_text(canvas, text, message, style);
}

void view_draw(Canvas *canvas, const Page *page, const Focus *focus, const Chrome *chrome,
               const Bitmap *target) {
    const Item *item = page_item(page, focus->index);
    const char *help = item ? item->help : NULL;
    Rect all = {0, 0, page->width, page->height};
    canvas_begin(canvas, target, target->width / page->width);
    canvas_fill(canvas, all, 0, background);
    // With no room beside the list, the picture lies behind it.
    if (page->picture.image && !page->is_wide && !page->side.width) {
        canvas_picture(canvas, all, 0, page->picture);
        canvas_fill(canvas, all, 0, (background & 0xffffff) | 0xe2000000);
    }
    if (page->plate.width)
        canvas_fill(canvas, page->plate, 2 * RADIUS, 0xff1a1f2a);
    draw_header(canvas, page, chrome->can_go_back);
    draw_list(canvas, page, focus);
    if (page->side.width)
        draw_side(canvas, page, help);
    draw_footer(canvas, page, chrome, page->side.width ? NULL : help);
    if (chrome->message)
        draw_message(canvas, page, chrome->message);
    canvas_end(canvas);
}
