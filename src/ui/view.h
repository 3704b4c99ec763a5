// What a page looks like.
#pragma once

#include "ui/focus.h"
#include "ui/layout.h"

typedef struct {
    const char *key, *words;
} Hint;

// What is drawn around any page.
typedef struct {
    bool can_go_back;
    Hint hints[4];       // up to the first with no key
    const char *message; // a passing one, or NULL
} Chrome;

// Covers all of `target`.
void view_draw(Canvas *canvas, const Page *page, const Focus *focus, const Chrome *chrome,
               const Bitmap *target);
