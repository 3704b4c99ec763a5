#include "tools/explore/explorer.h"

#include "base/numbers.h"
#include "tools/explore/coach.h"
#include "tools/explore/lives.h"
#include "tools/explore/scout.h"
#include "tools/explore/waymarks.h"

// Times are in legs.
enum {
    FIRST_STILLNESS = 3,   // on one picture, before the game is taken to have hung
    RANDOM_STILLNESS = 10, // the same for random input, which cannot take a mistake back
    PATIENCE = 80,         // with nothing new
    PATIENCE_ALIVE = 800,  // the same, once a death would not go unnoticed
    CLEAR_MARGIN = 3,      // past a setback, before it is over
    LONGEST_LAG = 8,
};

// Setbacks at one place before it gives in: to a file, to the last of its health, and to death.
enum { FILE_TRIES = 3, WOUND_TRIES = 8, DEATH_TRIES = 24 };

typedef struct {
    int failures, blocks; // all of its setbacks, and those that were file operations
    int depth;            // of the deepest
} Obstacle;

typedef struct {
    const ExploreOptions *options;
    Machine *machine;
    Journal *journal;
    Scout scout;
    Waymarks waymarks;
    Lives lives;
    Coach coach;
    uint64_t dice;
    Obstacle obstacle;
    uint64_t hung_on, died_on; // the last such pictures
    int still, most_still;     // legs that have ended on the same picture, and how many mean a hang
    int lag;                   // from a death to the game's counting it
    int found, found_at;       // images and cells, and the depth of the last
    int stale, rounds;         // legs played since then, and returns to there
} Search;

static bool can_afford(const Search *search, uint32_t vbls) {
    return search->journal->spent + vbls <= search->options->budget;
}

static bool remember_ram(Search *search, Error *error) {
    size_t size;
    const uint8_t *ram = search->machine->memory(search->machine, &size, error);
    return ram && (lives_start_from(&search->lives, ram, size) || error_no_memory(error));
}

static bool go_back(Search *search, int depth, Error *error) {
    const Waymark *mark = waymarks_find(&search->waymarks, depth);
    journal_go_back(search->journal, mark->depth);
    search->found_at = min_int(search->found_at, mark->depth);
    search->still = 0;
    search->scout.picture = 0;
    return waymarks_return(&search->waymarks, search->machine, mark, error) &&
           remember_ram(search, error);
}

// The more often it fails at one place, the earlier the cause is likely to lie.
static bool back_off(Search *search, int lag, Error *error) {
    int depth = journal_depth(search->journal), reach = 1 + ++search->obstacle.failures / 2;
    search->obstacle.depth = max_int(search->obstacle.depth, depth);
    return go_back(search, depth - 1 - lag - (int)dice_roll(&search->dice, reach), error);
}

static bool begin_leg(Search *search, Error *error) {
    const ExploreOptions *options = search->options;
    Hands hands = journal_tip(search->journal)->hands;
    if (journal_depth(search->journal))
        hands_play(&hands, (Input[LEG_VBLS]){0});
    hands.seed = dice_roll(&search->dice, UINT32_MAX);
    hands.style = options->at_random ? STYLE_PLAIN : coach_choose(&search->coach, &search->dice);
    bool at_title = !options->in_play && !search->lives.known;
    hands.tries_start = search->still || (at_title && !dice_roll(&search->dice, 4));
    return journal_add_leg(search->journal, hands) || error_no_memory(error);
}

static StepResult play_leg(Search *search, bool tentative, Error *error) {
    uint64_t before = search->scout.picture;
    StepResult result = scout_play(&search->scout, tentative, error);
    if (result == STEP_DONE)
        search->still = search->scout.picture == before ? search->still + 1 : 0;
    int found =
        sightings_count(&search->journal->images) + sightings_count(&search->journal->cells);
    search->stale++;
    if (found > search->found) {
        search->found = found;
        search->found_at = journal_depth(search->journal);
        search->stale = search->rounds = 0;
    }
    return result;
}

// A file operation may be the saving of a high score, after which no snapshot could undo the death,
// so a few other ways are tried. One that they all lead to is the next level's loading.
static bool meet_file(Search *search, Error *error) {
    if ((search->waymarks.count > 1 && ++search->obstacle.blocks <= FILE_TRIES) ||
        !can_afford(search, LEG_VBLS))
        return back_off(search, 0, error);
    int depth = journal_depth(search->journal);
    if (!search->machine->restore(search->machine, waymarks_find(&search->waymarks, depth)->slot,
                                  error) ||
        play_leg(search, false, error) != STEP_DONE)
        return false;
    search->still = 0;
    search->obstacle = (Obstacle){0};
    waymarks_clear(&search->waymarks);
    return waymarks_add(&search->waymarks, search->machine, depth, error) &&
           remember_ram(search, error);
}

static bool meet_hang(Search *search, Error *error) {
    // Crashes differ, so the same picture again may only be a long wait.
    bool again = search->scout.picture == search->hung_on;
    search->most_still = again ? 2 * search->most_still : FIRST_STILLNESS;
    search->hung_on = search->scout.picture;
    return back_off(search, search->still, error);
}

static bool meet_death(Search *search, Error *error) {
    // If other input ends on the same picture, the player was dead already.
    if (search->scout.picture == search->died_on)
        search->lag = min_int(search->lag + 1, LONGEST_LAG);
    else if (search->lag && !dice_roll(&search->dice, 8))
        search->lag--;
    search->died_on = search->scout.picture;
    return back_off(search, search->lag, error);
}

static bool meet_staleness(Search *search, Error *error) {
    search->stale = 0;
    search->obstacle = (Obstacle){0};
    int reach = ++search->rounds * PATIENCE / 4;
    return go_back(search, search->found_at - (int)dice_roll(&search->dice, reach), error);
}

// The last two waymarks are the ends of the leg.
static bool check_lives(Search *search, LivesNews *news, Error *error) {
    size_t size;
    const uint8_t *ram = search->machine->memory(search->machine, &size, error);
    if (!ram || !(lives_look(&search->lives, ram, news) || error_no_memory(error)))
        return false;
    if (!news->in_doubt || !can_afford(search, 2 * SCOUT_CONTROL_COST))
        return true;
    // Some games count a life off as the player dies, and some as the next appears.
    const Waymark *end = waymarks_find(&search->waymarks, journal_depth(search->journal));
    bool in_control;
    if (!scout_has_control(&search->scout, end->slot, &in_control, error) ||
        (in_control && !scout_has_control(&search->scout, end[-1].slot, &in_control, error)))
        return false;
    news->lost = lives_judge(&search->lives, in_control);
    return search->machine->restore(search->machine, end->slot, error);
}

static bool search_leg(Search *search, Error *error) {
    StepResult result = play_leg(search, true, error);
    if (result != STEP_DONE)
        return result == STEP_BLOCKED && meet_file(search, error);
    const Leg *leg = journal_tip(search->journal);
    LivesNews news;
    if (!waymarks_add(&search->waymarks, search->machine, leg->depth, error) ||
        !check_lives(search, &news, error))
        return false;
    coach_learn(&search->coach, leg->hands.style, leg->variety, news.lost || news.health < 1);
    if (search->still >= search->most_still)
        return meet_hang(search, error);
    if (news.lost && search->obstacle.failures < DEATH_TRIES)
        return meet_death(search, error);
    if (!news.lost && search->obstacle.failures < (1 - news.health) * WOUND_TRIES)
        return back_off(search, 0, error);
    if (news.lost || leg->depth >= search->obstacle.depth + CLEAR_MARGIN)
        search->obstacle = (Obstacle){0};
    int patience = (search->lives.known ? PATIENCE_ALIVE : PATIENCE) * (search->rounds + 1);
    return search->stale < patience || meet_staleness(search, error);
}

// As a player would, it starts again when the game has hung, unless a file has been used since.
static bool random_leg(Search *search, Error *error) {
    return play_leg(search, false, error) == STEP_DONE &&
           (search->still < RANDOM_STILLNESS || !search->options->in_play ||
            !search->machine->restore(search->machine, search->waymarks.marks[0].slot,
                                      &(Error){0}) ||
            go_back(search, 0, error));
}

bool explore(Machine *machine, const ExploreOptions *options, Journal *journal, Error *error) {
    if (options->budget > EXPLORE_MAX_VBLS)
        return error_set(error, ERROR_LIMIT, "the explorer runs for at most %d VBLs",
                         EXPLORE_MAX_VBLS);
    if (!journal_begin(journal, options->vbl))
        return error_no_memory(error);
    Search search = {.options = options,
                     .machine = machine,
                     .journal = journal,
                     .scout = {machine, journal},
                     .dice = options->seed,
                     .most_still = FIRST_STILLNESS};
    waymarks_clear(&search.waymarks);
    bool done = waymarks_add(&search.waymarks, machine, 0, error) && remember_ram(&search, error);
    while (done && can_afford(&search, options->at_random ? LEG_VBLS : SCOUT_LEG_COST) &&
           (!options->listener || tell_progress(options->listener, "", (int)journal->spent,
                                                (int)options->budget, &(Error){0})))
        done = begin_leg(&search, error) &&
               (options->at_random ? random_leg : search_leg)(&search, error);
    lives_free(&search.lives);
    return done;
}
