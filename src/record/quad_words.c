#include "record/quad_words.h"

#include "base/numbers.h"

#include <string.h>

enum {
    WORD_ID = 2, // two words
    WORD_KIND = 4,
    WORD_COLOUR,
    WORD_TINT,
    WORD_TARGET_TINT,
    WORD_EASING,
    WORD_PLAIN,
};

#define AT(field) offsetof(Quad, field)

// The fields that fill one word each, from WORD_PLAIN on.
static const size_t plain_fields[] = {AT(anchor.x),
                                      AT(anchor.y),
                                      AT(origin.x),
                                      AT(origin.y),
                                      AT(size.x),
                                      AT(size.y),
                                      AT(source.x),
                                      AT(source.y),
                                      AT(wrap.x),
                                      AT(wrap.y),
                                      AT(phase.x),
                                      AT(phase.y),
                                      AT(parallax.x),
                                      AT(parallax.y),
                                      AT(clip.left),
                                      AT(clip.top),
                                      AT(clip.right),
                                      AT(clip.bottom),
                                      AT(channel.handle),
                                      AT(channel.generation),
                                      AT(channel.target.offset.x),
                                      AT(channel.target.offset.y),
                                      AT(channel.target.scale),
                                      AT(channel.duration),
                                      AT(angle)};

_Static_assert(WORD_PLAIN + COUNT_OF(plain_fields) == QUAD_WORDS, "a word for each field");

void quad_to_words(const Quad *quad, uint32_t words[QUAD_WORDS]) {
    const Effect *target = &quad->channel.target;
    words[WORD_ID] = (uint32_t)quad->id;
    words[WORD_ID + 1] = (uint32_t)(quad->id >> 32);
    words[WORD_KIND] = quad->motion | quad->camera << 8 | (uint32_t)quad->flags << 16;
    words[WORD_COLOUR] = quad->palette | quad->ink << 16 | (uint32_t)quad->alpha_test << 24;
    words[WORD_TINT] = (quad->tint & 0xffffff) | (uint32_t)quad->alpha << 24;
    words[WORD_TARGET_TINT] = (target->tint & 0xffffff) | (uint32_t)target->alpha << 24;
    words[WORD_EASING] = quad->channel.easing;
    for (int i = 0; i < COUNT_OF(plain_fields); i++)
        memcpy(&words[WORD_PLAIN + i], (const char *)quad + plain_fields[i], sizeof *words);
}

Quad quad_from_words(const uint32_t words[QUAD_WORDS]) {
    Quad quad = {.id = words[WORD_ID] | (uint64_t)words[WORD_ID + 1] << 32,
                 .motion = (uint8_t)words[WORD_KIND],
                 .camera = (uint8_t)(words[WORD_KIND] >> 8),
                 .flags = (uint16_t)(words[WORD_KIND] >> 16),
                 .palette = (uint16_t)words[WORD_COLOUR],
                 .ink = (uint8_t)(words[WORD_COLOUR] >> 16),
                 .alpha_test = (uint8_t)(words[WORD_COLOUR] >> 24),
                 .tint = words[WORD_TINT] & 0xffffff,
                 .alpha = (uint8_t)(words[WORD_TINT] >> 24),
                 .channel = {.target = {.tint = words[WORD_TARGET_TINT] & 0xffffff,
                                        .alpha = (uint8_t)(words[WORD_TARGET_TINT] >> 24)},
                             .easing = (uint8_t)words[WORD_EASING]}};
    for (int i = 0; i < COUNT_OF(plain_fields); i++)
        memcpy((char *)&quad + plain_fields[i], &words[WORD_PLAIN + i], sizeof *words);
    return quad;
}
