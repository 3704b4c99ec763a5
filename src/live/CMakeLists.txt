burnish_module(live SOURCES game_clock.c pacer.c runner.c USES motion Threads::Threads)
