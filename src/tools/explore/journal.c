#include "tools/explore/journal.h"

bool journal_begin(Journal *journal, uint32_t vbl) {
    journal->first_vbl = vbl;
    return buffer_append(&journal->legs, &(Leg){.on_path = true}, sizeof(Leg));
}

bool journal_add_leg(Journal *journal, Hands hands) {
    Leg leg = {journal->tip, journal_depth(journal) + 1, hands, .on_path = true};
    if (!buffer_append(&journal->legs, &leg, sizeof leg))
        return false;
    journal->tip = BUFFER_COUNT(journal->legs, Leg) - 1;
    return true;
}

bool journal_note(Journal *journal, Sightings *sightings, uint64_t key) {
    uintptr_t number = (uintptr_t)key_map_get(&sightings->numbers, key);
    if (!number) {
        number = sightings_count(sightings) + 1;
        if (number > JOURNAL_MAX_KEYS)
            return true;
        if (!buffer_append(&sightings->list, &(Sighting){.leg = journal->tip}, sizeof(Sighting)) ||
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the map holds numbers here
            !key_map_put(&sightings->numbers, key, (void *)number))
            return false;
        journal_tip(journal)->variety++;
    }
    Sighting *sighting = &BUFFER_ITEMS(sightings->list, Sighting)[number - 1];
    if (sighting->last == journal->tip)
        return true;
    sighting->last = journal->tip;
    journal_tip(journal)->variety++;
    // So that a path that was given up needs a recording only for what no other shows.
    if (!journal_leg(journal, sighting->leg)->on_path)
        sighting->leg = journal->tip;
    return true;
}

void journal_go_back(Journal *journal, int depth) {
    journal->setbacks++;
    while (journal_depth(journal) > depth) {
        Leg *leg = journal_tip(journal);
        leg->on_path = false;
        journal->tip = leg->parent;
    }
}

static void sightings_free(Sightings *sightings) {
    key_map_free(&sightings->numbers);
    buffer_free(&sightings->list);
}

void journal_free(Journal *journal) {
    buffer_free(&journal->legs);
    sightings_free(&journal->images);
    sightings_free(&journal->cells);
}
