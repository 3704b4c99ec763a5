#include "ui/page.h"

enum { TEXT_BLOCK = 4096 };

void page_begin(Page *page, const char *title) {
    if (page->texts)
        g_string_chunk_clear(page->texts);
    page->items.size = 0;
    *page = (Page){.items = page->items,
                   .texts = page->texts ? page->texts : g_string_chunk_new(TEXT_BLOCK)};
    page->title = page_text(page, "%s", title);
}

const char *page_text(Page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_string_chunk_insert(page->texts, valid);
}

void page_add(Page *page, Item item) {
    buffer_append(&page->items, &item, sizeof item);
}

void page_free(Page *page) {
    if (page->texts)
        g_string_chunk_free(page->texts);
    buffer_free(&page->items);
    *page = (Page){0};
}
