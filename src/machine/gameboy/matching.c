#include "machine/gameboy/matching.h"

#include "base/numbers.h"

enum {
    // What a piece in the right place is worth, less 2 for each pixel of surprise.
    WORTH_SAME_ART = 80,
    WORTH_OTHER_ART = 40,
    WORTH_STANDING = 72, // other art in the very place of a figure at rest, as in a score
    WORTH_FAR = 24,      // the same art, past the longest surprise, less a half for each pixel
    WORTH_FAR_IN_SAME_SLOT = 12,
    FASTEST_START = 40, // pixels
    WORTH_SAME_SLOT = 1,
    COST_OF_ABSENCE = 3, // for each frame
    LONGEST_SURPRISE_IN_OTHER_ART = 8,
    DOUBTFUL_SURPRISE = 6,
    DOUBTFUL_SURPRISE_IN_OTHER_ART = 4,
    NEW_FIGURE_FRAMES = 8,
    RESTING_FRAMES = 2,
    MOST_WAYS = 64,
};

// A way that a figure may have gone, with its pieces' votes.
typedef struct {
    Point way;
    int worth, last_voter, last_vote;
} Way;

typedef struct {
    Matching *matching;
    const Tracker *before;
    const Piece *pieces;
    int count;
} Search;

// A figure either goes on as it did, or stops.
static int surprise_of(const Figure *figure, Point way) {
    int frames = figure->missed + 1;
    Point expected = {figure->heading.x * frames, figure->heading.y * frames};
    return min_int(point_distance(way, expected), point_distance(way, (Point){0}) + 1);
}

// 0 if the new piece cannot be the old one.
static int worth_of(const Search *search, const Piece *old, int index) {
    const Piece *piece = &search->pieces[index];
    const Figure *figure = &search->before->figures[old->figure];
    bool same = old->art == piece->art;
    if (!piece->art || search->matching->earlier[index] >= 0 || (figure->is_double && !same))
        return 0;
    int surprise = surprise_of(figure, way_between(old, piece));
    int most = figure->missed ? DOUBTFUL_SURPRISE_IN_OTHER_ART : LONGEST_SURPRISE_IN_OTHER_ART;
    // A shot sets off at its full speed.
    if (same && surprise > LONGEST_SURPRISE && surprise <= FASTEST_START && !figure->missed &&
        figure->age < NEW_FIGURE_FRAMES && !point_distance(figure->heading, (Point){0}))
        return WORTH_FAR - surprise / 2 + (old->slot == piece->slot) * WORTH_FAR_IN_SAME_SLOT;
    if (surprise > (same ? LONGEST_SURPRISE : most))
        return 0;
    if (!same && figure->rest >= RESTING_FRAMES && !figure->missed &&
        !point_distance(way_between(old, piece), (Point){0}))
        return WORTH_STANDING + (old->slot == piece->slot) * WORTH_SAME_SLOT;
    return (same ? WORTH_SAME_ART : WORTH_OTHER_ART) +
           (old->slot == piece->slot) * WORTH_SAME_SLOT - 2 * surprise -
           COST_OF_ABSENCE * figure->missed;
}

static void vote(Way *ways, int *count, Point way, int voter, int worth) {
    int at = 0;
    while (at < *count && point_distance(ways[at].way, way))
        at++;
    if (at == MOST_WAYS)
        return;
    if (at == *count)
        ways[(*count)++] = (Way){way, .last_voter = -1};
    int given = ways[at].last_voter == voter ? ways[at].last_vote : 0;
    if (worth > given)
        ways[at] = (Way){way, ways[at].worth + worth - given, voter, worth};
}

// Its worth is that of the mean piece, so that large and small figures compare.
static Way best_way(const Search *search, int figure) {
    Way ways[MOST_WAYS], best = {0};
    int way_count = 0, size = 0;
    for (int voter = 0; voter < search->before->piece_count; voter++) {
        const Piece *old = &search->before->pieces[voter];
        if (old->figure != figure)
            continue;
        size++;
        for (int i = 0; i < search->count; i++) {
            int worth = worth_of(search, old, i);
            if (worth)
                vote(ways, &way_count, way_between(old, &search->pieces[i]), voter, worth);
        }
    }
    for (int i = 0; i < way_count; i++)
        best = ways[i].worth > best.worth ? ways[i] : best;
    best.worth = size ? best.worth * MOST_SPRITES / size : 0;
    return best;
}

// Returns whether it claimed any.
static bool claim(const Search *search, int figure, Point way, bool same_art) {
    Matching *matching = search->matching;
    bool any = false;
    for (int from = 0; from < search->before->piece_count; from++) {
        const Piece *old = &search->before->pieces[from];
        for (int i = 0; old->figure == figure && !matching->is_found[from] && i < search->count;
             i++) {
            const Piece *piece = &search->pieces[i];
            if (!piece->art || matching->earlier[i] >= 0 || (old->art == piece->art) != same_art ||
                point_distance(way_between(old, piece), way))
                continue;
            matching->earlier[i] = from;
            any = matching->is_found[from] = true;
        }
    }
    return any;
}

static bool is_whole(const Search *search, int figure) {
    for (int i = 0; i < search->before->piece_count; i++)
        if (search->before->pieces[i].figure == figure && !search->matching->is_found[i])
            return false;
    return true;
}

static void settle(const Search *search, int figure, Point way) {
    bool same_art = claim(search, figure, way, true);
    if (!same_art)
        claim(search, figure, way, false);
    int surprise = surprise_of(&search->before->figures[figure], way);
    search->matching->finds[figure] = (Find){
        true, way, surprise > (same_art ? DOUBTFUL_SURPRISE : DOUBTFUL_SURPRISE_IN_OTHER_ART),
        !same_art && (surprise > 1 || !is_whole(search, figure)), !same_art};
}

// The surest figure chooses first.
void match_figures(Matching *matching, const Tracker *before, const Piece *pieces, int count) {
    *matching = (Matching){0};
    for (int i = 0; i < count; i++)
        matching->earlier[i] = -1;
    Search search = {matching, before, pieces, count};
    int worths[MOST_FIGURES] = {0};
    for (int i = 0; i < before->figure_count; i++)
        worths[i] = best_way(&search, i).worth;
    for (;;) {
        int surest = -1;
        for (int i = 0; i < before->figure_count; i++)
            if (worths[i] > (surest < 0 ? 0 : worths[surest]))
                surest = i;
        if (surest < 0)
            break;
        Way way = best_way(&search, surest);
        bool stands = way.worth >= worths[surest];
        if (stands)
            settle(&search, surest, way.way);
        worths[surest] = stands ? 0 : way.worth;
    }
    // Pieces with new art come last, or one could be taken from a figure that knows it.
    for (int i = 0; i < before->figure_count; i++)
        if (matching->finds[i].found)
            claim(&search, i, matching->finds[i].way, false);
}
