#include "tools/probe/draft.h"

#include "tools/probe/code_marks.h"

enum { MOST_GAPS = 8, MOST_MARKS = 3 };

static void seal_lua(Buffer *ending, uint64_t hash) {
    char line[32];
    buffer_append(ending, line, snprintf(line, sizeof line, "-- " SEAL_FORMAT "\n", hash));
}

const OutputKind profile_draft_kind = {"no draft of probe's, or has been edited", .seal = seal_lua};

const char *place_in_profile(const Choice *choice, uint32_t address, char text[ARGUMENT_TEXT]) {
    return argument_text((Argument){ARGUMENT_GLOBAL, .offset = (int)address},
                         address < FIRST_ROM_ADDRESS ? choice->base : 0, text);
}

static void write_string(const char *text, FILE *stream) {
    fputc('"', stream);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            fprintf(stream, "\\%03d", *c);
        else
            fputc(*c, stream);
    }
    fputc('"', stream);
}

static void write_axis(const Pick *pick, int axis, uint32_t base, FILE *stream) {
    char name = axis ? 'y' : 'x', text[ARGUMENT_TEXT];
    Argument argument = pick->position[axis];
    const char *quote = argument.kind == ARGUMENT_GLOBAL ? "" : "\"";
    fprintf(stream, " %c = %s%s%s,", name, quote, argument_text(argument, base, text), quote);
    if (argument.scale != 1)
        fprintf(stream, " %c_scale = %d,", name, argument.scale);
    if (pick->offsets[axis] && !pick->scrolls)
        fprintf(stream, " %c_offset = %d,", name, pick->offsets[axis]);
}

static void write_hook(const Pick *pick, uint32_t base, const char *indent, FILE *stream) {
    char text[ARGUMENT_TEXT];
    fprintf(stream, "%s    -- %.1f%% of the pixels, in %lld calls.", indent, 100 * pick->share,
            (long long)pick->routine->calls);
    if (pick->image.kind)
        fprintf(stream, " Its image is at %s.", argument_text(pick->image, base, text));
    if (!pick->position[0].kind)
        fputs(" No argument gives its position.", stream);
    if (pick->is_idle)
        fprintf(stream, "\n%s    -- Left out, since " IDLE_REASON ".", indent);
    fprintf(stream, "\n%s    %s[0x%x] = routine.sprite({", indent, pick->is_idle ? "-- " : "",
            pick->routine->address - base);
    for (int axis = 0; axis < 2 && pick->position[axis].kind; axis++)
        write_axis(pick, axis, base, stream);
    if (pick->scrolls)
        fputs(" scrolls = true,", stream);
    if (pick->drops_zeros)
        fputs(" transparent = 0,", stream);
    if (pick->hint >= 0)
        fprintf(stream, " hint = \"a%d\",", pick->hint);
    fputs(" class = \"object\" }),\n", stream);
}

static void write_signature(const Signature *signature, const char *indent, FILE *stream) {
    if (signature->fixed)
        fprintf(stream, "%sfixed = true,\n", indent);
    fprintf(stream, "%ssignature = {\n", indent);
    for (const SignaturePiece *piece = signature->pieces;
         piece < signature->pieces + signature->count; piece++) {
        fprintf(stream, "%s    [0x%x] = \"", indent, piece->offset);
        for (uint32_t i = 0; i < piece->size; i += 2)
            fprintf(stream, "%s%02x%02x", i ? " " : "", piece->bytes[i], piece->bytes[i + 1]);
        fputs("\",\n", stream);
    }
    fprintf(stream, "%s},\n", indent);
}

// The first hook that was in memory together with this one. Each such leader has a signature.
static const Pick *leader_of(const Choice *choice, const Pick *pick) {
    const Pick *leader = BUFFER_ITEMS(choice->picks, Pick);
    while (leader->reason || !code_is_beside(leader->routine, pick->routine) ||
           !code_is_beside(pick->routine, leader->routine))
        leader++;
    return leader == pick ? pick : leader_of(choice, leader);
}

static Signature sign(const Choice *choice, const Pick *leader, uint32_t base) {
    const Pick *end = BUFFER_ITEMS(choice->picks, Pick) + BUFFER_COUNT(choice->picks, Pick);
    Signature signature = {0};
    for (const Pick *pick = leader; pick < end && signature.count < MOST_MARKS; pick++)
        if (!pick->reason && leader_of(choice, pick) == leader)
            code_mark_add(&signature, pick->routine, base);
    return signature;
}

static void write_code(const Choice *choice, const Pick *leader, const char *indent, FILE *stream) {
    const Pick *end = BUFFER_ITEMS(choice->picks, Pick) + BUFFER_COUNT(choice->picks, Pick);
    const Buffer *ram = &leader->routine->ram;
    uint32_t base = choice->base, found;
    Signature signature = sign(choice, leader, base);
    // With a copy of the code lower in memory, only its very address will do.
    if (!signature.count || !signature_find(&signature, ram->bytes, ram->size, &found) ||
        found != base) {
        signature = sign(choice, leader, base = 0);
        signature.fixed = true;
    }
    write_signature(&signature, indent, stream);
    fprintf(stream, "%shooks = {\n", indent);
    for (const Pick *pick = leader; pick < end; pick++)
        if (!pick->reason && leader_of(choice, pick) == leader)
            write_hook(pick, base, indent, stream);
    fprintf(stream, "%s},\n", indent);
}

static void write_all_code(const Choice *choice, FILE *stream) {
    int leaders = 0;
    for (int i = 0; i < BUFFER_COUNT(choice->picks, Pick); i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        if (pick->reason || leader_of(choice, pick) != pick)
            continue;
        if (++leaders == 2)
            fputs("    -- Code that is loaded at other times.\n    overlays = {\n", stream);
        fputs(leaders > 1 ? "        {\n" : "", stream);
        write_code(choice, pick, leaders > 1 ? "            " : "    ", stream);
        fputs(leaders > 1 ? "        },\n" : "", stream);
    }
    if (leaders != 1)
        fputs(leaders ? "    },\n" : "    fixed = true,\n    hooks = {},\n", stream);
}

static void write_gaps(const Choice *choice, FILE *stream) {
    char text[ARGUMENT_TEXT];
    for (int i = 0, written = 0; i < BUFFER_COUNT(choice->picks, Pick) && written < MOST_GAPS;
         i++) {
        const Pick *pick = BUFFER_ITEMS(choice->picks, Pick) + i;
        if (!pick->reason || pick->share < LEAST_SHARE_TOLD)
            continue;
        if (!written++)
            fputs("--\n-- Not explained, and so left to the residual:\n", stream);
        fprintf(stream, "--   %-8s %4.1f%%  %s\n",
                place_in_profile(choice, pick->routine->address, text), 100 * pick->share,
                pick->reason);
    }
}

void profile_draft_write(const Choice *choice, const Survey *survey, const char *name,
                         const char *fingerprint, FILE *stream) {
    char text[ARGUMENT_TEXT];
    fprintf(stream,
            "-- Drafted by burnish probe. Once it is edited, no later probe replaces it.\n"
            "-- Shares are of the pixels written in %u VBLs. Offsets are from %s.\n",
            survey->vbls, choice->base ? "the start of the program's text" : "address 0");
    write_gaps(choice, stream);
    fputs("local routine = require(\"routine\")\n\nreturn {\n    api = 1,\n    name = ", stream);
    write_string(name, stream);
    fprintf(stream, ",\n    fingerprints = { \"%s\" },\n", fingerprint);
    write_all_code(choice, stream);
    if (choice->flips)
        fprintf(stream, "    -- The page flip is at %s.\n",
                place_in_profile(choice, survey->flip, text));
    else
        fputs("    -- It draws on the screen that is showing.\n", stream);
    bool has_hooks = false;
    EACH(Pick, pick, choice->picks) {
        has_hooks |= pick_is_hooked(pick);
    }
    fprintf(stream, "    %son_vbl = routine.%s,\n", has_hooks ? "" : "-- ",
            choice->flips ? "present_on_flip" : "present_when_drawn");
    fputs("}\n", stream);
}
