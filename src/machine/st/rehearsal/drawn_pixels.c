#include "machine/st/rehearsal/drawn_pixels.h"

#include "base/numbers.h"

#include <string.h>

enum { UNSORTED = MOST_PIECES };

static uint32_t most_written_screen(const ScratchCpu *cpu) {
    int counts[KNOWN_SCREENS] = {0}, most = 0;
    for (int i = 0; i < BUFFER_COUNT(cpu->written, uint32_t); i++)
        for (int screen = 0; screen < KNOWN_SCREENS; screen++)
            counts[screen] +=
                cpu->guest->screens[screen] &&
                BUFFER_ITEMS(cpu->written, uint32_t)[i] - cpu->guest->screens[screen] <
                    SCREEN_BYTES;
    for (int screen = 1; screen < KNOWN_SCREENS; screen++)
        most = counts[screen] > counts[most] ? screen : most;
    return counts[most] ? cpu->guest->screens[most] : 0;
}

// Some routines write only where they find the screen empty, so each background may add groups.
static void note_groups(DrawnPixels *drawn) {
    const Buffer *written = &drawn->cpu.written;
    for (int i = 0; i < BUFFER_COUNT(*written, uint32_t); i++) {
        uint32_t group = (BUFFER_ITEMS(*written, uint32_t)[i] - drawn->screen) / GROUP_BYTES;
        if (group >= SCREEN_GROUPS || drawn->piece_of[group])
            continue;
        drawn->piece_of[group] = UNSORTED;
        drawn->groups[drawn->group_count++] = (uint16_t)group;
        memset(drawn->planes[SCREENS_ZERO][group], 0, GROUP_BYTES);
    }
}

static void read_groups(DrawnPixels *drawn, Background background) {
    for (int i = 0; i < drawn->group_count; i++) {
        int group = drawn->groups[i];
        for (int plane = 0; plane < 4; plane++)
            drawn->planes[background][group][plane] = (uint16_t)scratch_cpu_peek(
                &drawn->cpu, drawn->screen + group * GROUP_BYTES + 2 * plane, 2);
    }
}

// Bits for the group's pixels that the routine touches; `mixed` gets those that it does not decide.
static uint16_t touched_in(const DrawnPixels *drawn, int group, uint16_t *mixed) {
    uint16_t touched = 0, differ = 0;
    for (int plane = 0; plane < 4; plane++) {
        uint16_t on_zeros = drawn->planes[SCREENS_ZERO][group][plane];
        uint16_t on_ones = drawn->planes[SCREENS_ONES][group][plane];
        touched |= on_zeros | ~on_ones;
        differ |= on_zeros ^ on_ones;
    }
    *mixed = touched & differ;
    return touched;
}

static Background colours_from(const DrawnPixels *drawn) {
    return drawn->mixed ? SCREENS_AS_THEY_ARE : SCREENS_ZERO;
}

static uint16_t shown_in(const DrawnPixels *drawn, int group) {
    uint16_t other = drawn->transparent == IMAGE_CLEAR ? UINT16_MAX : 0;
    for (int plane = 0; plane < 4; plane++)
        other |= drawn->planes[SCREENS_ZERO][group][plane] ^
                 (drawn->transparent >> plane & 1 ? UINT16_MAX : 0);
    return touched_in(drawn, group, &(uint16_t){0}) & other;
}

static void add_group(Piece *piece, int group, uint16_t shown) {
    piece->written += 16;
    if (!shown)
        return;
    int x = group % LINE_GROUPS * 16, y = group / LINE_GROUPS;
    Box box = {x + __builtin_clz(shown) - 16, y, x + 16 - __builtin_ctz(shown), y + 1};
    piece->box = piece->pixels ? box_around(piece->box, box) : box;
    piece->pixels += __builtin_popcount(shown);
}

// Gives the next number to all the groups that join up with this one, corners included.
static void gather_piece(DrawnPixels *drawn, int first) {
    uint16_t queue[SCREEN_GROUPS];
    queue[0] = (uint16_t)first;
    Piece *piece = &drawn->pieces[drawn->piece_count];
    uint8_t number = (uint8_t)(drawn->piece_count + 1);
    *piece = (Piece){0};
    drawn->piece_of[first] = number;
    int count = 1;
    for (int i = 0; i < count; i++) {
        int column = queue[i] % LINE_GROUPS, line = queue[i] / LINE_GROUPS;
        add_group(piece, queue[i], shown_in(drawn, queue[i]));
        for (int y = max_int(line - 1, 0); y < min_int(line + 2, SCREEN_LINES); y++) {
            for (int x = max_int(column - 1, 0); x < min_int(column + 2, LINE_GROUPS); x++) {
                if (drawn->piece_of[y * LINE_GROUPS + x] != UNSORTED)
                    continue;
                drawn->piece_of[y * LINE_GROUPS + x] = number;
                queue[count++] = (uint16_t)(y * LINE_GROUPS + x);
            }
        }
    }
    drawn->piece_count += piece->pixels > 0;
    for (int i = 0; !piece->pixels && i < count; i++)
        drawn->piece_of[queue[i]] = 0;
}

static bool rehearse(DrawnPixels *drawn, const Guest *guest, const Nudge *nudges, int count) {
    ScratchCpu *cpu = &drawn->cpu;
    bool done = scratch_cpu_run(cpu, guest, SCREENS_ZERO, nudges, count);
    cpu->reads = cpu->hooks_passed = NULL;
    if (!done || !(drawn->screen = most_written_screen(cpu)))
        return done;
    note_groups(drawn);
    read_groups(drawn, SCREENS_ZERO);
    if (!scratch_cpu_run(cpu, guest, SCREENS_ONES, nudges, count))
        return false;
    note_groups(drawn);
    read_groups(drawn, SCREENS_ONES);
    for (int i = 0; i < drawn->group_count; i++) {
        uint16_t mixed;
        touched_in(drawn, drawn->groups[i], &mixed);
        drawn->mixed += __builtin_popcount(mixed);
    }
    if (drawn->mixed && scratch_cpu_run(cpu, guest, SCREENS_AS_THEY_ARE, nudges, count))
        read_groups(drawn, SCREENS_AS_THEY_ARE);
    return !cpu->failure;
}

bool drawn_pixels_find(DrawnPixels *drawn, const Guest *guest, const Nudge *nudges, int nudge_count,
                       int transparent) {
    for (int i = 0; i < drawn->group_count; i++)
        drawn->piece_of[drawn->groups[i]] = 0;
    drawn->screen = drawn->piece_count = drawn->mixed = drawn->group_count = 0;
    drawn->cpu.steps = 0;
    drawn->transparent = transparent;
    if (!rehearse(drawn, guest, nudges, nudge_count))
        return false;
    for (int i = 0; i < drawn->group_count && drawn->piece_count < UNSORTED - 1; i++)
        if (drawn->piece_of[drawn->groups[i]] == UNSORTED)
            gather_piece(drawn, drawn->groups[i]);
    return true;
}

void drawn_piece_indices(const DrawnPixels *drawn, int piece, uint8_t *indices) {
    Box box = drawn->pieces[piece].box;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right;) {
            int group = y * LINE_GROUPS + x / 16, end = min_int((x | 15) + 1, box.right);
            const uint16_t *planes = drawn->planes[colours_from(drawn)][group];
            uint16_t shown = drawn->piece_of[group] == piece + 1 ? shown_in(drawn, group) : 0;
            for (; x < end; x++) {
                int bit = 15 - x % 16;
                *indices++ = shown >> bit & 1
                                 ? (planes[0] >> bit & 1) | (planes[1] >> bit & 1) << 1 |
                                       (planes[2] >> bit & 1) << 2 | (planes[3] >> bit & 1) << 3
                                 : IMAGE_CLEAR;
            }
        }
    }
}

void drawn_pixels_free(DrawnPixels *drawn) {
    scratch_cpu_free(&drawn->cpu);
}
