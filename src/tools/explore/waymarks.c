#include "tools/explore/waymarks.h"

#include <math.h>
#include <string.h>

void waymarks_clear(Waymarks *waymarks) {
    waymarks->count = 0;
    for (int i = 0; i < MOST_WAYMARKS; i++)
        waymarks->marks[i].slot = FREE_SNAPSHOT + i;
}

// Drops the mark that leaves the smallest gap for its distance from the tip.
static void thin_out(Waymarks *waymarks, int depth) {
    Waymark *marks = waymarks->marks;
    int chosen = 1;
    double least = INFINITY;
    for (int i = 1; i < waymarks->count - 1; i++) {
        double gap = (double)(marks[i + 1].depth - marks[i - 1].depth) / (depth - marks[i].depth);
        if (gap < least) {
            least = gap;
            chosen = i;
        }
    }
    Waymark dropped = marks[chosen];
    waymarks->count--;
    memmove(marks + chosen, marks + chosen + 1, (waymarks->count - chosen) * sizeof *marks);
    marks[waymarks->count] = dropped;
}

bool waymarks_add(Waymarks *waymarks, Machine *machine, int depth, Error *error) {
    if (waymarks->count == MOST_WAYMARKS)
        thin_out(waymarks, depth);
    Waymark *mark = &waymarks->marks[waymarks->count++];
    mark->depth = depth;
    return machine->save(machine, mark->slot, error);
}

const Waymark *waymarks_find(const Waymarks *waymarks, int depth) {
    int i = waymarks->count - 1;
    while (i > 0 && waymarks->marks[i].depth > depth)
        i--;
    return &waymarks->marks[i];
}

bool waymarks_return(Waymarks *waymarks, Machine *machine, const Waymark *mark, Error *error) {
    waymarks->count = (int)(mark - waymarks->marks) + 1;
    return machine->restore(machine, mark->slot, error);
}
