burnish_module(render
  SOURCES blit.c cpu_renderer.c cpu_sampler.c gl_atlas.c gl_context.c gl_programs.c
          gl_renderer.c renderer.c
  USES art PkgConfig::pixman-1 PkgConfig::egl PkgConfig::glesv2 PkgConfig::stb)
