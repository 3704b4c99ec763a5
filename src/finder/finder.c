#include "finder/finder.h"

#include "finder/drawing.h"

#include <stdlib.h>

enum { MOST_ANALYSES = 3 }; // in one call

struct Finder {
    Work *work;
    Drawing drawing;
    Picture *shown;
    Analysis *past;                      // of the picture before, with `shown` as its next
    Analysis *chain[LOOKAHEAD_VBLS + 2]; // of that on show and those to come; NULL after the last
};

Finder *finder_create(void) {
    Finder *finder = calloc(1, sizeof *finder);
    if (finder && (finder->work = work_create()))
        return finder;
    free(finder);
    return NULL;
}

static void cut_chain(Finder *finder, int length) {
    for (int i = length; i < COUNT_OF(finder->chain); i++) {
        analysis_free(finder->chain[i]);
        finder->chain[i] = NULL;
    }
}

void finder_forget(Finder *finder) {
    finder_show(finder, NULL);
    drawing_free(&finder->drawing);
}

void finder_destroy(Finder *finder) {
    if (!finder)
        return;
    finder_forget(finder);
    work_destroy(finder->work);
    free(finder);
}

static bool is_of(const Analysis *analysis, const Picture *picture, const Picture *next) {
    return analysis && analysis->picture->key == picture->key &&
           analysis->picture->vbl == picture->vbl && (!next || analysis->next_key == next->key);
}

static bool make_link(Finder *finder, int link, Picture *picture, const Picture *next) {
    const Analysis *draft = is_of(finder->chain[link], picture, NULL) ? finder->chain[link] : NULL;
    Analysis *made =
        analyse(finder->work, link ? finder->chain[link - 1] : finder->past, draft, picture, next);
    cut_chain(finder, link);
    return (finder->chain[link] = made) != NULL;
}

bool finder_show(Finder *finder, Picture *picture) {
    if (!picture)
        cut_chain(finder, 0);
    else if (finder->shown && !is_of(finder->chain[0], finder->shown, picture) &&
             !make_link(finder, 0, finder->shown, picture))
        return false;
    analysis_free(finder->past);
    finder->past = finder->chain[0];
    memmove(finder->chain, finder->chain + 1, sizeof finder->chain - sizeof(Analysis *));
    picture_release(finder->shown);
    finder->shown = picture_retain(picture);
    return true;
}

int finder_foresee(Finder *finder, Picture *const *pictures, int count) {
    // The picture after that on show is analysed even if no other follows it, for what it uncovers.
    int links = count < 2 ? count + 1 : count, made = 0;
    for (int link = 0; finder->shown && link < links; link++) {
        Picture *picture = link ? pictures[link - 1] : finder->shown;
        const Picture *next = link < count ? pictures[link] : NULL;
        if (is_of(finder->chain[link], picture, next))
            continue;
        if (made++ == MOST_ANALYSES)
            return link;
        if (!make_link(finder, link, picture, next))
            return -1;
    }
    return finder->shown ? count : 0;
}

bool finder_draw(Finder *finder, Canvas *canvas, Colour blank, Camera cameras[FRAME_MAX_CAMERAS]) {
    return drawing_add(&finder->drawing, canvas, (const Analysis *const *)finder->chain, blank,
                       cameras);
}

bool finder_place(const Finder *finder, int ahead, Buffer *quads,
                  Camera cameras[FRAME_MAX_CAMERAS]) {
    return drawing_add_places(quads, finder->chain[ahead], cameras);
}
