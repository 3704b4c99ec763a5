burnish_widths(cpu_rows)
burnish_module(render
  SOURCES blit.c gl_atlas.c gl_programs.c gl_renderer.c gl_screen.c renderer.c screen_look.c turn.c
  DESKTOP cpu_band.c cpu_digest.c cpu_fit.c cpu_renderer.c cpu_rows.c ${cpu_rows_widths}
          cpu_sampler.c crew.c gl_context.c renderer_choice.c
  USES art Threads::Threads PkgConfig::pixman-1 PkgConfig::egl PkgConfig::glesv2 PkgConfig::stb)
