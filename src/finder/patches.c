#include "finder/patches.h"

#include "base/numbers.h"
#include "base/wide.h"
#include "finder/lanes.h"

#include <string.h>

enum { MOST_REACH = 8 };

static int find_root(int *roots, int run) {
    while (roots[run] != run)
        run = roots[run] = roots[roots[run]];
    return run;
}

static void join(int *roots, int a, int b) {
    a = find_root(roots, a);
    b = find_root(roots, b);
    roots[max_int(a, b)] = min_int(a, b);
}

static int read_runs(const uint16_t *row, int left, int right, int y, Run *runs) {
    int count = 0;
    for (int x = left, end; x < right; x = end) {
        int differing = 0;
        for (end = x + 1; end < right && !(differing = lanes_bits(~lanes_are(row + end, row[x])));)
            end += LANES;
        end = min_int(end + (differing ? __builtin_ctz(differing) : 0), right);
        if (row[x])
            runs[count++] = (Run){(int16_t)x, (int16_t)end, (int16_t)y, row[x], -1};
    }
    return count;
}

// Joins the runs from `first` to `end` with those from `other` to `other_end`, which come earlier.
static void join_lines(const Run *runs, int *roots, int first, int end, int other, int other_end,
                       int reach) {
    for (int i = first; i < end; i++) {
        while (other < other_end && runs[other].right + reach <= runs[i].left)
            other++;
        for (int j = other; j < min_int(other_end, i) && runs[j].left < runs[i].right + reach; j++)
            if (runs[j].value == runs[i].value)
                join(roots, i, j);
    }
}

// A root comes before the other runs of its patch, and its place then holds the patch's number.
static bool gather(Patches *patches) {
    Run *runs = BUFFER_ITEMS(patches->runs, Run);
    int *roots = BUFFER_ITEMS(patches->roots, int), count = BUFFER_COUNT(patches->runs, Run);
    for (int i = 0; i < count; i++) {
        if (roots[i] != i) {
            roots[i] = roots[roots[i]];
            continue;
        }
        roots[i] = BUFFER_COUNT(patches->patches, Patch);
        Patch patch = {{INT16_MAX}, .first_run = -1, .value = runs[i].value};
        if (!buffer_append(&patches->patches, &patch, sizeof patch))
            return false;
    }
    for (int i = count - 1; i >= 0; i--) {
        Run *run = &runs[i];
        Patch *patch = BUFFER_ITEMS(patches->patches, Patch) + roots[i];
        patch->box =
            (Box){min_int(patch->box.left, run->left), run->y,
                  max_int(patch->box.right, run->right), max_int(patch->box.bottom, run->y + 1)};
        patch->area += run->right - run->left;
        run->next = patch->first_run;
        patch->first_run = i;
    }
    return true;
}

WIDE bool patches_find(Patches *patches, Grid grid, const uint16_t *plane, Box box, int reach) {
    patches->runs.size = patches->patches.size = patches->roots.size = 0;
    int starts[MOST_REACH + 2] = {0}, count = 0; // of the lines below and above, going up
    for (int y = box.top; y < box.bottom; y++) {
        if (!buffer_extend(&patches->runs, sizeof(Run) * (box.right - box.left)) ||
            !buffer_extend(&patches->roots, sizeof(int) * (box.right - box.left)))
            return false;
        Run *runs = BUFFER_ITEMS(patches->runs, Run);
        int *roots = BUFFER_ITEMS(patches->roots, int);
        memmove(starts + 1, starts, sizeof(int[MOST_REACH + 1]));
        count += read_runs(plane + grid_at(grid, 0, y), box.left, box.right, y, runs + count);
        starts[0] = count;
        patches->runs.size = sizeof(Run) * count;
        patches->roots.size = sizeof(int) * count;
        for (int i = starts[1]; i < count; i++)
            roots[i] = i;
        for (int up = 0; up <= reach; up++)
            join_lines(runs, roots, starts[1], count, starts[up + 1], starts[up], reach);
    }
    return gather(patches);
}

void patches_erase(const Patches *patches, Grid grid, uint16_t *plane) {
    EACH(Run, run, patches->runs) {
        memset(plane + grid_at(grid, run->left, run->y), 0,
               sizeof *plane * (run->right - run->left));
    }
}

void patches_free(Patches *patches) {
    buffer_free(&patches->runs);
    buffer_free(&patches->patches);
    buffer_free(&patches->roots);
}
