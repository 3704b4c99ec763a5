// Where a routine finds one of its arguments, in terms that hold from call to call, and the votes
// of the calls that were tried.
#pragma once

#include "machine/st/rehearsal/scratch_cpu.h"

// In order of preference.
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_REGISTER,
    ARGUMENT_HIGH_WORD,
    ARGUMENT_STACK,   // offset(a7)
    ARGUMENT_FIELD,   // offset(An)
    ARGUMENT_POINTED, // offset(slot(a7))
    ARGUMENT_GLOBAL,  // at `offset`, an address
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    int number, slot, offset;
    int scale; // units to a pixel; negative if it counts leftward or upward
} Argument;

enum { MOST_CANDIDATES = 96, ARGUMENT_TEXT = 32 };

// One way of naming a word that moved the picture, or led to the image.
typedef struct {
    Argument argument;
    int votes;
    int offset; // the picture's middle less the argument's pixels, at the last vote
    int wander; // the sum of that offset's changes
} Candidate;

// Zeroed, it is ready.
typedef struct {
    int count;
    Candidate candidates[MOST_CANDIDATES];
} Ballot;

// Votes for every way of naming this operand of the machine's present call.
void ballot_cast(Ballot *ballot, const Guest *guest, Operand operand, int scale, int offset);
// Its kind is ARGUMENT_NONE if none has so many votes.
Candidate ballot_winner(const Ballot *ballot, int least_votes);

static inline int candidate_wander(Candidate candidate) {
    return candidate.votes > 1 ? candidate.wander / (candidate.votes - 1) : 0;
}

// False if it leads outside RAM.
bool argument_operand(Argument argument, const Guest *guest, Operand *operand);
// `size` is 2 or 4.
uint32_t operand_value(Operand operand, const Guest *guest, int size);
// As an assembler would have it; a global as its offset from `base`.
const char *argument_text(Argument argument, uint32_t base, char text[ARGUMENT_TEXT]);
