burnish_test(test_cartridge_ram USES machine)
burnish_test(test_tracker USES machine)
burnish_test(test_strips USES machine)
burnish_test(test_gameboy_emulator USES machine capture motion)
