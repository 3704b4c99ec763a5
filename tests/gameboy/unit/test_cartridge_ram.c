// Cartridges whose RAM mGBA treats otherwise than the hardware or other emulators do.
#include "machine/gameboy/battery.h"
#include "support/test.h"

enum { ROM_SIZE = 32 << 10, MBC2 = 0x06, RAM_ALONE = 0x09, MBC2_CELLS = 512 };

static Emulator *with_save(uint8_t type, const Buffer *save) {
    static uint8_t rom[ROM_SIZE];
    rom[0x147] = type;
    rom[0x149] = type == MBC2 ? 0 : 2;
    Emulator *emulator = calloc(1, sizeof *emulator);
    assert_true(emulator_open(emulator, &(Buffer){rom, sizeof rom}, &(Error){0}));
    battery_load(emulator, save, 0);
    return emulator;
}

static uint8_t peek(const Emulator *emulator, int offset) {
    return (uint8_t)emulator->core->busRead8(emulator->core, GB_BASE_EXTERNAL_RAM + offset);
}

static void save_and_close(Emulator *emulator, Buffer *save) {
    save->size = 0;
    assert_true(battery_read(emulator, save));
    emulator_close(emulator);
    free(emulator);
}

static void an_mbc2_save_may_have_a_byte_for_each_cell(void **state) {
    (void)state;
    uint8_t cells[MBC2_CELLS];
    uint64_t seed = 2;
    for (int i = 0; i < MBC2_CELLS; i++)
        cells[i] = (uint8_t)random_next(&seed);
    Buffer save = {0};
    assert_true(buffer_append(&save, cells, sizeof cells));
    // The second round begins from our own save.
    for (int round = 0; round < 2; round++) {
        Emulator *emulator = with_save(MBC2, &save);
        emulator->core->busWrite8(emulator->core, 0, 0x0a);
        for (int i = 0; i < MBC2_CELLS; i++)
            assert_int_equal(peek(emulator, i) & 15, cells[i] & 15);
        save_and_close(emulator, &save);
    }
    buffer_free(&save);
}

static void ram_without_a_mapper_is_always_on(void **state) {
    (void)state;
    Buffer save = {0};
    Emulator *emulator = with_save(RAM_ALONE, &save);
    emulator->core->busWrite8(emulator->core, GB_BASE_EXTERNAL_RAM + 5, 42);
    save_and_close(emulator, &save);
    emulator = with_save(RAM_ALONE, &save);
    assert_int_equal(peek(emulator, 5), 42);
    save_and_close(emulator, &save);
    buffer_free(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_mbc2_save_may_have_a_byte_for_each_cell),
                                       cmocka_unit_test(ram_without_a_mapper_is_always_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
