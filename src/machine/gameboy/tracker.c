#include "machine/gameboy/tracker.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "machine/gameboy/grouping.h"

enum {
    LONGEST_ABSENCE = 3, // frames; games show sprites in turns when a line has too many
    MOST_DRIFT = 2,      // pixels that a head may bob on its body
    FURTHEST_ANCHOR = 512,
};

static Piece piece_of(const Sprite *sprite) {
    Piece piece = {sprite_box(sprite), .figure = NO_FIGURE, .slot = sprite->slot};
    for (int row = 0, y = sprite->at.y; row < sprite->height; row++, y++) {
        for (int column = 0, x = sprite->at.x; column < TILE; column++, x++) {
            Box pixel = {x, y, x + 1, y + 1};
            if (sprite->pixels[row][column] != IMAGE_CLEAR)
                piece.ink = box_around(piece.ink, pixel);
        }
    }
    if (!box_is_empty(piece.ink))
        piece.art = (uint32_t)XXH3_64bits(sprite->pixels, (size_t)TILE * sprite->height) | 1;
    return piece;
}

// Leaves each figure that was found with the pieces that kept their places in it.
static void carry_on(Tracker *tracker, const Tracker *before, const Matching *matching,
                     int16_t *places) {
    for (int i = 0; i < before->figure_count; i++) {
        Figure figure = before->figures[i];
        Point way = matching->finds[i].way;
        int frames = figure.missed + 1;
        figure.anchor = (Point){figure.anchor.x + way.x, figure.anchor.y + way.y};
        figure.step = (Point){way.x / frames, way.y / frames};
        figure.has_moved = point_distance(way, (Point){0}) || point_distance(way, figure.lead);
        figure.age = min_int(figure.age + 1, UINT8_MAX);
        figure.rest = figure.has_moved ? 0 : min_int(figure.rest + 1, UINT8_MAX);
        figure.lead = (Point){0};
        figure.is_guessed = matching->finds[i].guessed;
        figure.blinks |= figure.missed > 0;
        figure.is_double = false;
        figure.missed = 0;
        bool goes_on =
            matching->finds[i].found && point_distance(figure.anchor, (Point){0}) < FURTHEST_ANCHOR;
        places[i] = (int16_t)(goes_on ? tracker->figure_count : NO_FIGURE);
        if (goes_on)
            tracker->figures[tracker->figure_count++] = figure;
    }
    for (int i = 0; i < tracker->piece_count; i++) {
        if (matching->earlier[i] < 0)
            continue;
        const Piece *old = &before->pieces[matching->earlier[i]];
        Piece *piece = &tracker->pieces[i];
        piece->figure = places[old->figure];
        piece->drift = old->art == piece->art ? old->drift : (Point){0};
        piece->trial = (uint16_t)max_int(old->trial - 1, 0);
    }
}

// The nearest piece with this art that its figure has lost.
static int find_lost(const Tracker *before, const Matching *matching, const Piece *piece) {
    int best = -1, nearest = LONGEST_SURPRISE + 1;
    for (int i = 0; i < before->piece_count; i++) {
        const Piece *old = &before->pieces[i];
        if (old->art != piece->art || matching->is_found[i] || !matching->finds[old->figure].found)
            continue;
        int distance = point_distance(way_between(old, piece), matching->finds[old->figure].way);
        if (distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

// Whether the figure has art that nothing has now. Pieces of a new pose may lie anywhere.
static bool changes_pose(const Tracker *tracker, const Tracker *before, int figure) {
    for (const Piece *old = before->pieces; old < before->pieces + before->piece_count; old++) {
        bool is_kept = old->figure != figure;
        for (int i = 0; !is_kept && i < tracker->piece_count; i++)
            is_kept = tracker->pieces[i].art == old->art;
        if (!is_kept)
            return true;
    }
    return false;
}

// A piece that has shifted a little stays with its figure. One that goes its own way has left it,
// and takes along those that go the same way.
static void judge_shifted(Tracker *tracker, const Tracker *before, Matching *matching,
                          const int16_t *places) {
    int first_new = tracker->figure_count;
    for (Piece *piece = tracker->pieces; piece < tracker->pieces + tracker->piece_count; piece++) {
        int lost =
            piece->art && piece->figure == NO_FIGURE ? find_lost(before, matching, piece) : -1;
        if (lost < 0)
            continue;
        const Piece *old = &before->pieces[lost];
        Point way = way_between(old, piece), common = matching->finds[old->figure].way;
        Point drift = {old->drift.x + way.x - common.x, old->drift.y + way.y - common.y};
        matching->is_found[lost] = true;
        bool is_posed = !old->trial && changes_pose(tracker, before, old->figure);
        if (is_posed || (!old->trial && point_distance(drift, (Point){0}) <= MOST_DRIFT)) {
            piece->figure = places[old->figure];
            piece->drift = is_posed ? (Point){0} : drift;
            continue;
        }
        int figure = first_new;
        while (figure < tracker->figure_count && point_distance(tracker->figures[figure].step, way))
            figure++;
        piece->figure =
            (int16_t)(figure < tracker->figure_count ? figure
                                                     : grouping_add_figure(tracker, piece, way));
    }
}

static Box ink_of(const Tracker *tracker, int figure) {
    Box ink = {0};
    for (const Piece *piece = tracker->pieces; piece < tracker->pieces + tracker->piece_count;
         piece++)
        if (piece->figure == figure)
            ink = box_around(ink, piece->ink);
    return ink;
}

// Of the way that its art went and those of its two edges, the least surprising.
static int steadiest_way(int way, int low, int high, int heading) {
    int edge = abs(high - heading) <= abs(low - heading) ? high : low;
    return low != high && abs(edge - heading) + (edge != 0) < abs(way - heading) &&
                   abs(edge) < abs(way)
               ? edge
               : way;
}

static bool differ_in_size(Box a, Box b) {
    return abs(a.right - a.left - (b.right - b.left)) > TILE ||
           abs(a.bottom - a.top - (b.bottom - b.top)) > TILE;
}

// A figure that ducks is found by its head, but stands where its feet are.
static void steady_poses(Tracker *tracker, const Tracker *before, const Matching *matching,
                         const int16_t *places) {
    for (int i = 0; i < before->figure_count; i++) {
        Point way = matching->finds[i].way, heading = before->figures[i].heading;
        if (places[i] == NO_FIGURE || before->figures[i].missed || !(way.x || way.y))
            continue;
        Box old = ink_of(before, i), now = ink_of(tracker, places[i]);
        if (box_is_empty(now))
            continue;
        // Its heading is no evidence for a drawing that is all new and of quite another size.
        if (matching->finds[i].redrawn && differ_in_size(old, now))
            heading = (Point){0};
        Figure *figure = &tracker->figures[places[i]];
        int across = steadiest_way(way.x, now.left - old.left, now.right - old.right, heading.x);
        // A walker's outline grows and shrinks a little.
        figure->step =
            (Point){abs(across - way.x) > MOST_DRIFT ? across : way.x,
                    steadiest_way(way.y, now.top - old.top, now.bottom - old.bottom, heading.y)};
        figure->anchor.x += figure->step.x - way.x;
        figure->anchor.y += figure->step.y - way.y;
    }
}

// What was not found may be back in a moment. What was found in doubt leaves a double behind, which
// takes its place if it is there again: so two things that are shown in turns come apart.
static void remember(Tracker *tracker, const Tracker *before, const Matching *matching) {
    for (int i = 0; i < before->figure_count && tracker->figure_count < MOST_FIGURES; i++) {
        Figure figure = before->figures[i];
        const Find *find = &matching->finds[i];
        if ((find->found && !find->doubtful) || figure.missed == LONGEST_ABSENCE)
            continue;
        int first = tracker->piece_count;
        for (int from = 0; from < before->piece_count && tracker->piece_count < MOST_PIECES;
             from++) {
            if (before->pieces[from].figure != i)
                continue;
            tracker->pieces[tracker->piece_count] = before->pieces[from];
            tracker->pieces[tracker->piece_count++].figure = (int16_t)tracker->figure_count;
        }
        if (tracker->piece_count == first)
            continue;
        figure.missed++;
        figure.is_double |= find->found;
        figure.id = find->found ? ++tracker->ids_given : figure.id;
        tracker->figures[tracker->figure_count++] = figure;
    }
}

static bool has_moved(const Tracker *tracker) {
    for (const Piece *piece = tracker->pieces; piece < tracker->pieces + tracker->piece_count;
         piece++)
        if (piece->figure != NO_FIGURE && boxes_overlap(piece->box, LCD_BOX) &&
            tracker->figures[piece->figure].has_moved)
            return true;
    return false;
}

bool tracker_follow(Tracker *tracker, const Sprite *sprites, int count) {
    const Tracker before = *tracker;
    tracker->figure_count = 0;
    tracker->piece_count = count;
    for (int i = 0; i < count; i++)
        tracker->pieces[i] = piece_of(&sprites[i]);
    Matching matching;
    int16_t places[MOST_FIGURES];
    match_figures(&matching, &before, tracker->pieces, count);
    carry_on(tracker, &before, &matching, places);
    judge_shifted(tracker, &before, &matching, places);
    grouping_settle(tracker);
    steady_poses(tracker, &before, &matching, places);
    bool moved = has_moved(tracker);
    for (int i = 0; moved && i < tracker->figure_count; i++)
        tracker->figures[i].heading = tracker->figures[i].step;
    remember(tracker, &before, &matching);
    return moved;
}

void tracker_lead_on(Tracker *tracker) {
    for (Figure *figure = tracker->figures; figure < tracker->figures + tracker->figure_count;
         figure++)
        figure->lead = (Point){figure->step.x * figure->missed, figure->step.y * figure->missed};
}
