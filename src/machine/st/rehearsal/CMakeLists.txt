burnish_module(rehearsal
  SOURCES arithmetic.c drawn_pixels.c instructions.c scratch_cpu.c
  USES stream)
