#include "machine/st/profile/arena.h"
#include "machine/st/profile/planar.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY = 2048, MOST_SIDE = 40 };

// Returns -1 for a bit outside the memory.
static int bit_at(const uint8_t *memory, int64_t word, int x) {
    if (word < 0 || word + 2 > MEMORY)
        return -1;
    return (memory[word] << 8 | memory[word + 1]) >> (15 - x % 16) & 1;
}

static int pixel_at(const PlanarLayout *layout, const uint8_t *memory, int x, int y) {
    int64_t group = layout->address + y * layout->row_stride + x / 16 * layout->group_stride;
    int index = 0, mask = layout->masked ? bit_at(memory, group + layout->mask_offset, x) : 0;
    for (int plane = 0; plane < layout->planes; plane++) {
        int bit = bit_at(memory, group + plane * layout->plane_stride, x);
        if (bit < 0 || mask < 0)
            return -1;
        index |= bit << plane;
    }
    return layout->masked && mask != layout->mask_draws ? IMAGE_CLEAR : index;
}

static void any_layout_decodes_as_bit_by_bit(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint8_t *memory = malloc(MEMORY), indices[MOST_SIDE * MOST_SIDE];
    for (int i = 0; i < MEMORY; i++)
        memory[i] = (uint8_t)random_next(&seed);
    int decoded = 0;
    for (int run = 0; run < 2000; run++) {
        PlanarLayout layout = {.address = random_between(&seed, 0, MEMORY)};
        layout.planes = random_between(&seed, 1, PLANAR_MAX_PLANES);
        layout.plane_stride = random_between(&seed, -30, 30);
        layout.group_stride = random_between(&seed, -60, 60);
        layout.row_stride = random_between(&seed, -40, 40);
        layout.masked = run % 2;
        layout.mask_offset = random_between(&seed, -200, 200);
        layout.mask_draws = run % 4 > 1;
        int left = random_between(&seed, 0, 20), width = random_between(&seed, 1, MOST_SIDE);
        int top = random_between(&seed, 0, 5), height = random_between(&seed, 1, MOST_SIDE);
        Box area = {left, top, left + width, top + height};
        bool fits = planar_fits(&layout, area, MEMORY), outside = false;
        if (fits)
            planar_decode(&layout, area, memory, indices);
        for (int i = 0; i < width * height; i++) {
            int wanted = pixel_at(&layout, memory, left + i % width, top + i / width);
            outside |= wanted < 0;
            if (fits)
                assert_int_equal(indices[i], wanted);
        }
        assert_int_equal(fits, !outside);
        decoded += fits;
    }
    assert_in_range(decoded, 500, 1900);
    free(memory);
}

static void the_screen_decodes_as_any_layout(void **state) {
    (void)state;
    enum { LINES = 12, COLUMNS = 320 };
    uint64_t seed = 3;
    uint8_t memory[MEMORY], quickly[LINES * COLUMNS], slowly[LINES * COLUMNS];
    for (int i = 0; i < MEMORY; i++)
        memory[i] = (uint8_t)random_next(&seed);
    planar_decode_screen(memory + 2, LINES, quickly);
    planar_decode((PlanarLayout[]){planar_screen(2)}, (Box){0, 0, COLUMNS, LINES}, memory, slowly);
    assert_memory_equal(quickly, slowly, sizeof slowly);
}

static void an_arena_never_hands_out_a_byte_twice(void **state) {
    (void)state;
    enum { BLOCKS = 100 };
    uint64_t seed = 2;
    Arena *arena = arena_create(16 << 20);
    uint8_t *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int round = 0; round < 20000; round++) {
        int i = random_between(&seed, 0, BLOCKS - 1);
        size_t size = random_between(&seed, 0, 1 << random_between(&seed, 1, 12));
        blocks[i] = arena_reallocate(arena, blocks[i], sizes[i], size);
        for (size_t at = 0; at < size && at < sizes[i]; at++)
            assert_int_equal(blocks[i][at], i);
        if (size)
            memset(blocks[i], i, size);
        sizes[i] = size;
    }
    assert_true(arena->used < 1 << 20);
    assert_null(arena_reallocate(arena, NULL, 0, 16 << 20));
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_layout_decodes_as_bit_by_bit),
                                       cmocka_unit_test(the_screen_decodes_as_any_layout),
                                       cmocka_unit_test(an_arena_never_hands_out_a_byte_twice)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
