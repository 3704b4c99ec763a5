#include "tools/probe/experiment.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_SPRITE = 160 * 100, // pixels of its box
    WIDEST_SPRITE = 192,        // a line of ground or a status bar is none
    SMALLEST_SPRITE = 4,        // pixels
    MOST_TRIALS = 40,
    WIDE_TRIALS = 8,        // later ones try only what these have found
    MOST_WORDS = 40,        // of memory; a routine reads its position before its pixels
    LONGEST_TRIAL = 120000, // instructions
    OWN_STACK = 4096,
    IMAGE_SPAN = 2048,
};

// What a rehearsal drew, apart from where.
typedef struct {
    Box box;
    int pieces, pixels, written, largest, widest;
    int zeros, others; // pixels of colour 0, and of any but the first pixel's
    uint64_t hash;     // 0 if the colours depend on the place
} Outcome;

static bool try_call(Laboratory *lab, const Guest *guest, const Nudge *nudge, Outcome *outcome) {
    DrawnPixels *drawn = &lab->drawn;
    *outcome = (Outcome){0};
    if (!drawn_pixels_find(drawn, guest, nudge, nudge != NULL, IMAGE_CLEAR))
        return false;
    int first = IMAGE_CLEAR;
    for (int i = 0; i < drawn->piece_count; i++) {
        Piece piece = drawn->pieces[i];
        int area = (piece.box.right - piece.box.left) * (piece.box.bottom - piece.box.top);
        lab->pixels.size = 0;
        uint8_t *pixels = buffer_extend(&lab->pixels, area);
        if (!pixels)
            return false;
        drawn_piece_indices(drawn, i, pixels);
        for (int at = 0; at < area; at++) {
            first = first == IMAGE_CLEAR ? pixels[at] : first;
            outcome->zeros += pixels[at] == 0;
            outcome->others += pixels[at] != first && pixels[at] != IMAGE_CLEAR;
        }
        outcome->pieces++;
        outcome->box = box_around(outcome->box, piece.box);
        outcome->pixels += piece.pixels;
        outcome->written += piece.written;
        outcome->widest = max_int(outcome->widest, piece.box.right - piece.box.left);
        outcome->largest = max_int(outcome->largest, area);
        outcome->hash = drawn->mixed ? 0 : XXH3_64bits_withSeed(pixels, area, outcome->hash);
    }
    return true;
}

static Mark mark_of(const Outcome *outcome) {
    bool is_solid = outcome->pixels == outcome->written;
    if (outcome->largest > LARGEST_SPRITE || outcome->widest > WIDEST_SPRITE ||
        outcome->pixels > LARGEST_SPRITE)
        return outcome->others ? MARK_LARGE : MARK_FILL;
    if (outcome->pixels < SMALLEST_SPRITE * outcome->pieces)
        return MARK_SPECKS;
    if (outcome->zeros == outcome->pixels || (is_solid && !outcome->others))
        return MARK_FILL;
    return is_solid ? MARK_BLOCK : MARK_SPRITE;
}

static bool is_same_size(Box a, Box b) {
    return a.right - a.left == b.right - b.left && a.bottom - a.top == b.bottom - b.top;
}

static bool is_same_picture(const Outcome *a, const Outcome *b) {
    return a->hash == b->hash && a->pixels == b->pixels && is_same_size(a->box, b->box);
}

// Whole words, since many routines place only to a word or to two pixels; and 256 for positions
// with a fraction.
static void try_operand(Laboratory *lab, const Guest *guest, const Outcome *plain, Operand operand,
                        Evidence *evidence) {
    static const int nudges[] = {16, -16, 256, -256};
    for (int i = 0; i < COUNT_OF(nudges); i++) {
        Outcome nudged;
        if (!try_call(lab, guest, &(Nudge){operand, nudges[i]}, &nudged) ||
            !is_same_picture(plain, &nudged)) {
            // An edge may have cut it, so the other way is worth a try; a larger step is not.
            if (i % 2)
                return;
            continue;
        }
        int moves[2] = {nudged.box.left - plain->box.left, nudged.box.top - plain->box.top};
        int axis = moves[1] != 0;
        if (!moves[0] && !moves[1]) {
            i |= 1;
            continue;
        }
        int scale = nudges[i] / moves[axis];
        int middle =
            (axis ? plain->box.top + plain->box.bottom : plain->box.left + plain->box.right) / 2;
        if (!moves[!axis] && nudges[i] % moves[axis] == 0)
            ballot_cast(&evidence->axes[axis], guest, operand, scale,
                        middle - (int16_t)operand_value(operand, guest, 2) / scale);
        return;
    }
}

// Returns how many there are.
static int list_words(const Buffer *reads, const Guest *guest, Operand *operands) {
    int count = 0;
    for (int i = 0; i < BUFFER_COUNT(*reads, uint32_t) && count < MOST_WORDS; i++) {
        uint32_t address = BUFFER_ITEMS(*reads, uint32_t)[i];
        bool is_known = guest->registers[15] + 3 - address < OWN_STACK;
        for (int other = 0; other < count; other++)
            is_known |= operands[other].place == address;
        if (!is_known)
            operands[count++] = (Operand){OPERAND_MEMORY, address};
    }
    return count;
}

static int reads_from(const Buffer *reads, uint32_t pointer) {
    int count = 0;
    bool starts_there = false;
    for (int i = 0; i < BUFFER_COUNT(*reads, uint32_t); i++) {
        uint32_t offset = BUFFER_ITEMS(*reads, uint32_t)[i] - (pointer & 0xffffff);
        count += offset < IMAGE_SPAN;
        starts_there |= offset < 16;
    }
    return starts_there ? count : 0;
}

// The image is what the pointer leads to that most of the reading is done through.
static void seek_image(const Laboratory *lab, const Guest *guest, const Operand *words, int count,
                       Ballot *ballot) {
    int most = BUFFER_COUNT(lab->reads, uint32_t) / 8;
    Operand best = {OPERAND_MEMORY, 0};
    for (int i = -15; i < count; i++) {
        Operand operand = i < 0 ? (Operand){OPERAND_LOW, i + 15} : words[i];
        uint32_t pointer = operand_value(operand, guest, 4);
        int reads =
            guest->registers[15] - pointer < OWN_STACK ? 0 : reads_from(&lab->reads, pointer);
        if (reads > most + most / 8) {
            most = reads;
            best = operand;
        }
    }
    if (best.kind != OPERAND_MEMORY || best.place)
        ballot_cast(ballot, guest, best, 1, 0);
}

static void seek_arguments(Laboratory *lab, const Guest *guest, const Outcome *plain,
                           Evidence *evidence) {
    Operand operands[MOST_WORDS + 16];
    int count = list_words(&lab->reads, guest, operands);
    seek_image(lab, guest, operands, count, &evidence->image);
    if (evidence->trials++ < WIDE_TRIALS) {
        for (int i = 0; i < 16; i++)
            operands[count++] = (Operand){i < 8 ? OPERAND_LOW : OPERAND_HIGH, i % 8};
    } else {
        count = 0;
        for (int axis = 0; axis < 2; axis++)
            count += argument_operand(ballot_winner(&evidence->axes[axis], 1).argument, guest,
                                      &operands[count]);
    }
    for (int i = 0; i < count; i++)
        try_operand(lab, guest, plain, operands[i], evidence);
}

// A sprite with no mask keeps its shape wherever it goes. Background that is put back does not.
static void follow_shape(DrawnPixels *drawn, const Guest *guest, Evidence *evidence) {
    if (!drawn_pixels_find(drawn, guest, NULL, 0, 0) || !drawn->piece_count ||
        drawn->pieces[0].pixels == drawn->pieces[0].written)
        return;
    Piece shape = drawn->pieces[0];
    bool travels = false;
    for (const Piece *old = evidence->recent; old < evidence->recent + RECENT_SHAPES; old++)
        travels |= old->pixels == shape.pixels && is_same_size(old->box, shape.box) &&
                   (old->box.left != shape.box.left || old->box.top != shape.box.top);
    evidence->travels += travels;
    evidence->recent[evidence->holed_blocks++ % RECENT_SHAPES] = shape;
}

void experiment(Laboratory *lab, const Guest *guest, Evidence *evidence) {
    Outcome plain;
    lab->reads.size = 0;
    lab->drawn.cpu.reads = &lab->reads;
    if (!try_call(lab, guest, NULL, &plain)) {
        evidence->marks[MARK_FAILED]++;
        evidence->failure = lab->drawn.cpu.failure;
        return;
    }
    if (!plain.pieces)
        return;
    Mark mark = mark_of(&plain);
    evidence->marks[mark]++;
    if (mark != MARK_SPRITE && mark != MARK_BLOCK)
        return;
    evidence->lone_calls += plain.pieces == 1;
    if (evidence->trials < MOST_TRIALS && plain.pieces == 1 && lab->drawn.cpu.steps < LONGEST_TRIAL)
        seek_arguments(lab, guest, &plain, evidence);
    if (mark == MARK_BLOCK)
        follow_shape(&lab->drawn, guest, evidence);
}

void laboratory_free(Laboratory *lab) {
    drawn_pixels_free(&lab->drawn);
    buffer_free(&lab->reads);
    buffer_free(&lab->pixels);
}

Mark evidence_mark(const Evidence *evidence) {
    Mark usual = 0;
    for (Mark mark = 0; mark < MARKS; mark++)
        usual = evidence->marks[mark] > evidence->marks[usual] ? mark : usual;
    return evidence->marks[usual] ? usual : MARKS;
}

// An edge spoils a trial, and some sprites are at one for most of their lives.
Candidate evidence_axis(const Evidence *evidence, int axis) {
    return ballot_winner(&evidence->axes[axis], (evidence->trials + 2) / 3);
}
