#include "tools/probe/argument.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STACK = 15, FIRST_SLOT = 4, LAST_SLOT = 64, LONGEST_RECORD = 256, ADDRESS_LINES = 0xffffff };

enum { SAME_WANDER = 4 }; // pixels

uint32_t operand_value(Operand operand, const Guest *guest, int size) {
    uint32_t value = 0;
    if (operand.kind != OPERAND_MEMORY)
        value = guest->registers[operand.place] >> (operand.kind == OPERAND_HIGH ? 16 : 0);
    else if (operand.place <= guest->ram_size - size)
        for (int i = 0; i < size; i++)
            value = value << 8 | guest->ram[operand.place + i];
    return size == 2 ? value & 0xffff : value;
}

static uint32_t pointer_in_slot(const Guest *guest, int slot) {
    Operand operand = {OPERAND_MEMORY, (guest->registers[STACK] + slot) & ADDRESS_LINES};
    return operand_value(operand, guest, 4);
}

bool argument_operand(Argument argument, const Guest *guest, Operand *operand) {
    if (argument.kind == ARGUMENT_REGISTER || argument.kind == ARGUMENT_HIGH_WORD) {
        *operand = (Operand){argument.kind == ARGUMENT_REGISTER ? OPERAND_LOW : OPERAND_HIGH,
                             argument.number};
        return true;
    }
    uint32_t start = argument.kind == ARGUMENT_POINTED ? pointer_in_slot(guest, argument.slot)
                                                       : guest->registers[argument.number];
    uint32_t address = (argument.kind == ARGUMENT_GLOBAL ? 0 : start) + argument.offset;
    *operand = (Operand){OPERAND_MEMORY, address & ADDRESS_LINES};
    return argument.kind && operand->place < guest->ram_size && operand->place % 2 == 0;
}

static void vote(Ballot *ballot, Argument argument, int offset) {
    int place = 0;
    while (place < ballot->count &&
           memcmp(&ballot->candidates[place].argument, &argument, sizeof argument) != 0)
        place++;
    if (place == MOST_CANDIDATES)
        return;
    ballot->count += place == ballot->count;
    Candidate *candidate = &ballot->candidates[place];
    int change = candidate->votes ? abs(offset - candidate->offset) : 0;
    *candidate = (Candidate){argument, candidate->votes + 1, offset, candidate->wander + change};
}

void ballot_cast(Ballot *ballot, const Guest *guest, Operand operand, int scale, int offset) {
    if (operand.kind != OPERAND_MEMORY) {
        ArgumentKind kind = operand.kind == OPERAND_LOW ? ARGUMENT_REGISTER : ARGUMENT_HIGH_WORD;
        vote(ballot, (Argument){kind, (int)operand.place, .scale = scale}, offset);
        return;
    }
    for (int number = 8; number <= STACK; number++) {
        int field = (int)operand.place - (int)(guest->registers[number] & ADDRESS_LINES);
        if (abs(field) < LONGEST_RECORD)
            vote(ballot,
                 (Argument){number == STACK ? ARGUMENT_STACK : ARGUMENT_FIELD, number,
                            .offset = field, .scale = scale},
                 offset);
    }
    for (int slot = FIRST_SLOT; slot <= LAST_SLOT; slot += 2) {
        uint32_t field = operand.place - pointer_in_slot(guest, slot);
        if (field < LONGEST_RECORD)
            vote(ballot, (Argument){ARGUMENT_POINTED, STACK, slot, (int)field, scale}, offset);
    }
    vote(ballot, (Argument){ARGUMENT_GLOBAL, .offset = (int)operand.place, .scale = scale}, offset);
}

// Deep in the stack, and below a frame pointer, lie the callers' variables, which are no arguments.
static int awkwardness(Argument argument) {
    bool is_callers =
        argument.offset < 0 || (argument.kind == ARGUMENT_STACK && argument.offset > LAST_SLOT);
    int rank = is_callers ? ARGUMENT_GLOBAL : (int)argument.kind;
    return rank << 24 | abs(argument.scale) << 14 | argument.slot << 7 |
           (argument.kind == ARGUMENT_GLOBAL ? 0 : abs(argument.offset) / 2);
}

// A sprite's origin or a window's corner moves the picture too, but does not say where it is.
static bool is_better(Candidate a, Candidate b) {
    if (a.votes * 2 <= b.votes || b.votes * 2 <= a.votes)
        return a.votes > b.votes;
    if (abs(candidate_wander(a) - candidate_wander(b)) > SAME_WANDER)
        return candidate_wander(a) < candidate_wander(b);
    return a.votes != b.votes ? a.votes > b.votes
                              : awkwardness(a.argument) < awkwardness(b.argument);
}

Candidate ballot_winner(const Ballot *ballot, int least_votes) {
    Candidate winner = {{ARGUMENT_NONE}};
    for (int i = 0; i < ballot->count; i++)
        if (ballot->candidates[i].votes >= least_votes && is_better(ballot->candidates[i], winner))
            winner = ballot->candidates[i];
    return winner;
}

const char *argument_text(Argument argument, uint32_t base, char text[ARGUMENT_TEXT]) {
    char bank = argument.number < 8 ? 'd' : 'a';
    if (argument.kind == ARGUMENT_REGISTER || argument.kind == ARGUMENT_HIGH_WORD)
        snprintf(text, ARGUMENT_TEXT, "%c%d%s", bank, argument.number % 8,
                 argument.kind == ARGUMENT_HIGH_WORD ? ".high" : "");
    else if (argument.kind == ARGUMENT_POINTED)
        snprintf(text, ARGUMENT_TEXT, "%d(%d(a7))", argument.offset, argument.slot);
    else if (argument.kind == ARGUMENT_GLOBAL)
        snprintf(text, ARGUMENT_TEXT, "%s0x%x", argument.offset < (int)base ? "-" : "",
                 abs(argument.offset - (int)base));
    else
        snprintf(text, ARGUMENT_TEXT, "%d(a%d)", argument.offset, argument.number % 8);
    return text;
}
