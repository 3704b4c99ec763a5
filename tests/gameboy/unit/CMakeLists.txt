burnish_test(test_cartridge_ram USES host)
burnish_test(test_crowd USES host)
burnish_test(test_strips USES host)
burnish_test(test_gameboy_machine USES host capture motion)
