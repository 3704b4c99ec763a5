#include "tools/pilot/ground.h"

#include <string.h>

bool ground_clear(Ground *ground, int width, int height) {
    int words = (width + 63) / 64;
    size_t size = sizeof(uint64_t) * words * height;
    ground->width = ground->height = 0;
    ground->solid.size = ground->free.size = 0;
    ground->version++;
    if (!buffer_extend(&ground->solid, size) || !buffer_extend(&ground->free, size))
        return false;
    memset(ground->solid.bytes, 0, size);
    ground->width = width;
    ground->height = height;
    ground->words = words;
    return true;
}

void ground_add(Ground *ground, int x, int y, uint16_t pixels) {
    BUFFER_ITEMS(ground->solid, uint64_t)
    [y * ground->words + x / 64] |= (uint64_t)pixels << (48 - x % 64);
}

// The 64 pixels of a row that begin `shift` to the right of this word's.
static uint64_t shifted_word(const Ground *ground, int y, int word, int shift) {
    if (y < 0 || y >= ground->height)
        return 0;
    const uint64_t *row = BUFFER_ITEMS(ground->solid, uint64_t) + y * ground->words;
    if (shift > 0)
        return row[word] << shift | (word + 1 < ground->words ? row[word + 1] >> (64 - shift) : 0);
    if (shift < 0)
        return row[word] >> -shift | (word ? row[word - 1] << (64 + shift) : 0);
    return row[word];
}

void ground_fit(Ground *ground, const Hull *hull) {
    for (int word = 0; word < ground->words; word++) {
        uint64_t allowed = 0;
        for (int x = word * 64; x < word * 64 + 64; x++)
            allowed = allowed << 1 | (x >= hull->left && x <= hull->right);
        for (int y = 0; y < ground->height; y++) {
            uint64_t blocked = 0;
            for (int i = 0; i < hull->count; i++)
                blocked |= shifted_word(ground, y + hull->points[i].y, word, hull->points[i].x);
            BUFFER_ITEMS(ground->free, uint64_t)[y * ground->words + word] = allowed & ~blocked;
        }
    }
}

bool ground_copy(Ground *copy, const Ground *ground) {
    if (!ground_clear(copy, ground->width, ground->height))
        return false;
    memcpy(copy->solid.bytes, ground->solid.bytes, ground->solid.size);
    memcpy(copy->free.bytes, ground->free.bytes, ground->free.size);
    copy->version = ground->version;
    return true;
}

void ground_free(Ground *ground) {
    buffer_free(&ground->solid);
    buffer_free(&ground->free);
    *ground = (Ground){0};
}
