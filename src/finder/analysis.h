// What the finder makes of one picture: its layers and figures, and where each goes in the next.
#pragma once

#include "base/numbers.h"
#include "finder/picture.h"

#include <string.h>

enum {
    STILL = 0, // the slot of the layer that never moves, which is always there
    LAYER_SLOTS = 12,
    NO_LAYER = LAYER_SLOTS,
    CELL_SIDE = 16, // of the quads that a moving layer is cut into
    LONGEST_SCROLL = PLANE_MARGIN - CELL_SIDE - QUAD_CONTEXT_MARGIN - 8,
    MOST_FIGURES = 1024,
    MOVES_TO_STAY = 6, // after so many steps, a figure is one however long it stands
};

// In a layer's ground, this bit marks a tone that may be a figure's.
enum { GROUND_DOUBT = 0x8000, GROUND_UNKNOWN = TONE_NONE | GROUND_DOUBT };

typedef struct {
    Tone *ground;   // all that it has shown, where that now lies on the screen; NULL in a free slot
    uint32_t birth; // the VBL
    Point travel;   // of its pixels since then
    Point step, last_step; // into the next picture, and from the one before
    int speed;             // of its last step that was not 0
    Box window;            // beyond it, the screen seems to stand still
    int pictures_lost;
    bool has_scrolled;           // further than a screen shakes
    int8_t credits[LAYER_SLOTS]; // for how many more steps it is told apart from each other layer
    int8_t leads[LAYER_SLOTS];   // how sure it is that it lies in front of each other layer
} Layer;

// Where the still layer lies at a pixel: behind the moving ones like a sky, or in front like a
// status bar.
typedef enum { SIDE_UNKNOWN, SIDE_BEHIND, SIDE_IN_FRONT } Side;

typedef struct {
    int16_t x, y;
    Tone tone;
    uint16_t rim; // a bit for each side on which it has no figure
} Dot;

typedef enum {
    FIGURE_SEEN,
    FIGURE_AWAY, // it has vanished, but may only be blinking; its dots are where it was
    FIGURE_GONE, // it has no dots, and only marks where the last picture's figure was heading
} Presence;

typedef struct {
    uint64_t id;
    Presence presence;
    Point anchor;
    Box box;
    int first_dot, dot_count;
    int layer;             // the slot of the one beneath it
    Point step, last_step; // on the screen
    Point stride;          // its last step over the ground that was not 0
    bool is_followed;      // the next picture has it, after `step`
    bool is_exact;         // and with the same pixels
    bool is_sure;          // the step may be shown
    bool confirms;         // it is so like the last step that this may be shown too
    bool is_pinned;        // it stands still on the screen while its layer moves
    bool is_alone;         // it touches no other
    bool is_distinct;      // it is known to be a thing by itself, and no piece of another
    bool is_rough;         // its dots are all that changes there, so only their tones tell anything
    bool blinks;
    bool lies_beneath; // the still layer hides part of it in the next picture
    int parent,
        sibling; // numbers from 1, or 0: its figure in the picture before, and the heir of that
    int moves;   // sure steps over the ground so far
    uint32_t moved_vbl; // of the last
    int age, pictures_at_rest, pictures_away;
} Figure;

typedef struct {
    Picture *picture;
    uint64_t next_key; // of the picture that was taken to follow, or 0
    bool ends_in_cut;
    Layer layers[LAYER_SLOTS];
    int order[LAYER_SLOTS], layer_count; // the slots in use, from the back; STILL is first
    uint32_t age;                        // pictures since the last cut
    int newest_slot;
    bool has_births;
    int sky_area; // pixels in which the still layer is seen to lie behind
    // Planes, or NULL without a moving layer: the slot of each pixel's ground, and its Side.
    uint16_t *owners, *sides;
    Buffer raster; // empty, or for each line the Tone of a raster sky, or TONE_NONE
    Buffer figures, dots;
} Analysis;

typedef struct Work Work;

Work *work_create(void);
// Accepts NULL.
void work_destroy(Work *work);

// `before` is the analysis of the picture before, with this one as its next. `draft` is one that
// had the same `before` and picture, but another next. Those two and `next` may be NULL. NULL when
// memory runs out.
Analysis *analyse(Work *work, const Analysis *before, const Analysis *draft, Picture *picture,
                  const Picture *next);
// Accepts NULL.
void analysis_free(Analysis *analysis);

static inline Dot *figure_dots(const Analysis *analysis, const Figure *figure) {
    return BUFFER_ITEMS(analysis->dots, Dot) + figure->first_dot;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared takes none
#define EACH_DOT(dot, analysis, figure)                                                            \
    for (Dot *dot = figure_dots(analysis, figure), *dot##_end = (dot) + (figure)->dot_count;       \
         (dot) < dot##_end; (dot)++)
// NOLINTEND(bugprone-macro-parentheses)

static inline int owner_at(const Analysis *analysis, int at) {
    return analysis->owners ? analysis->owners[at] : STILL;
}
