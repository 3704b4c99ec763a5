#include "host/gameboy/crowd.h"

#include "base/numbers.h"
#include "host/gameboy/kinship.h"

#include <xxhash.h>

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
static void carry_on(Crowd *crowd, const Crowd *before, const Pursuit *pursuit, int16_t *places) {
    for (int i = 0; i < before->figure_count; i++) {
        Figure figure = before->figures[i];
        Point way = pursuit->finds[i].way;
        int frames = figure.missed + 1;
        figure.anchor = (Point){figure.anchor.x + way.x, figure.anchor.y + way.y};
        figure.step = (Point){way.x / frames, way.y / frames};
        figure.has_moved = points_apart(way, (Point){0}) || points_apart(way, figure.lead);
        figure.lead = (Point){0};
        figure.is_guessed = pursuit->finds[i].guessed;
        figure.blinks |= figure.missed > 0;
        figure.is_double = false;
        figure.missed = 0;
        bool goes_on =
            pursuit->finds[i].found && points_apart(figure.anchor, (Point){0}) < FURTHEST_ANCHOR;
        places[i] = (int16_t)(goes_on ? crowd->figure_count : NO_FIGURE);
        if (goes_on)
            crowd->figures[crowd->figure_count++] = figure;
    }
    for (int i = 0; i < crowd->piece_count; i++) {
        if (pursuit->earlier[i] < 0)
            continue;
        const Piece *old = &before->pieces[pursuit->earlier[i]];
        Piece *piece = &crowd->pieces[i];
        piece->figure = places[old->figure];
        piece->drift = old->art == piece->art ? old->drift : (Point){0};
        piece->trial = (uint16_t)max_int(old->trial - 1, 0);
    }
}

// The nearest piece with this art that its figure has lost.
static int find_lost(const Crowd *before, const Pursuit *pursuit, const Piece *piece) {
    int best = -1, nearest = LONGEST_SURPRISE + 1;
    for (int i = 0; i < before->piece_count; i++) {
        const Piece *old = &before->pieces[i];
        if (old->art != piece->art || pursuit->is_found[i] || !pursuit->finds[old->figure].found)
            continue;
        int distance = points_apart(way_between(old, piece), pursuit->finds[old->figure].way);
        if (distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

// Whether the figure has art that nothing has now. Pieces of a new pose may lie anywhere.
static bool changes_pose(const Crowd *crowd, const Crowd *before, int figure) {
    for (const Piece *old = before->pieces; old < before->pieces + before->piece_count; old++) {
        bool is_kept = old->figure != figure;
        for (int i = 0; !is_kept && i < crowd->piece_count; i++)
            is_kept = crowd->pieces[i].art == old->art;
        if (!is_kept)
            return true;
    }
    return false;
}

// A piece that has shifted a little stays with its figure. One that goes its own way has left it,
// and takes along those that go the same way.
static void judge_shifted(Crowd *crowd, const Crowd *before, Pursuit *pursuit,
                          const int16_t *places) {
    int first_new = crowd->figure_count;
    for (Piece *piece = crowd->pieces; piece < crowd->pieces + crowd->piece_count; piece++) {
        int lost =
            piece->art && piece->figure == NO_FIGURE ? find_lost(before, pursuit, piece) : -1;
        if (lost < 0)
            continue;
        const Piece *old = &before->pieces[lost];
        Point way = way_between(old, piece), common = pursuit->finds[old->figure].way;
        Point drift = {old->drift.x + way.x - common.x, old->drift.y + way.y - common.y};
        pursuit->is_found[lost] = true;
        bool is_posed = !old->trial && changes_pose(crowd, before, old->figure);
        if (is_posed || (!old->trial && points_apart(drift, (Point){0}) <= MOST_DRIFT)) {
            piece->figure = places[old->figure];
            piece->drift = is_posed ? (Point){0} : drift;
            continue;
        }
        int figure = first_new;
        while (figure < crowd->figure_count && points_apart(crowd->figures[figure].step, way))
            figure++;
        piece->figure =
            (int16_t)(figure < crowd->figure_count ? figure : kinship_found(crowd, piece, way));
    }
}

// What was not found may be back in a moment. What was found in doubt leaves a double behind, which
// takes its place if it is there again: so two things that are shown in turns come apart.
static void remember(Crowd *crowd, const Crowd *before, const Pursuit *pursuit) {
    for (int i = 0; i < before->figure_count && crowd->figure_count < MOST_FIGURES; i++) {
        Figure figure = before->figures[i];
        const Find *find = &pursuit->finds[i];
        if ((find->found && !find->doubtful) || figure.missed == LONGEST_ABSENCE)
            continue;
        int first = crowd->piece_count;
        for (int from = 0; from < before->piece_count && crowd->piece_count < MOST_PIECES; from++) {
            if (before->pieces[from].figure != i)
                continue;
            crowd->pieces[crowd->piece_count] = before->pieces[from];
            crowd->pieces[crowd->piece_count++].figure = (int16_t)crowd->figure_count;
        }
        if (crowd->piece_count == first)
            continue;
        figure.missed++;
        figure.is_double |= find->found;
        figure.id = find->found ? ++crowd->ids_given : figure.id;
        crowd->figures[crowd->figure_count++] = figure;
    }
}

static bool has_moved(const Crowd *crowd) {
    for (const Piece *piece = crowd->pieces; piece < crowd->pieces + crowd->piece_count; piece++)
        if (piece->figure != NO_FIGURE && boxes_overlap(piece->box, LCD_BOX) &&
            crowd->figures[piece->figure].has_moved)
            return true;
    return false;
}

bool crowd_follow(Crowd *crowd, const Sprite *sprites, int count) {
    const Crowd before = *crowd;
    crowd->figure_count = 0;
    crowd->piece_count = count;
    for (int i = 0; i < count; i++)
        crowd->pieces[i] = piece_of(&sprites[i]);
    Pursuit pursuit;
    int16_t places[MOST_FIGURES];
    pursue(&pursuit, &before, crowd->pieces, count);
    carry_on(crowd, &before, &pursuit, places);
    judge_shifted(crowd, &before, &pursuit, places);
    kinship_settle(crowd);
    bool moved = has_moved(crowd);
    for (int i = 0; moved && i < crowd->figure_count; i++)
        crowd->figures[i].heading = crowd->figures[i].step;
    remember(crowd, &before, &pursuit);
    return moved;
}

void crowd_lead_on(Crowd *crowd) {
    for (Figure *figure = crowd->figures; figure < crowd->figures + crowd->figure_count; figure++)
        figure->lead = (Point){figure->step.x * figure->missed, figure->step.y * figure->missed};
}
