if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(wide_rows cpu_rows_32.c cpu_rows_64.c)
  set_source_files_properties(cpu_rows_32.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(cpu_rows_64.c PROPERTIES COMPILE_OPTIONS -mavx512bw)
endif()

burnish_module(render
  SOURCES blit.c gl_atlas.c gl_programs.c gl_renderer.c gl_screen.c renderer.c screen_look.c turn.c
  DESKTOP cpu_band.c cpu_digest.c cpu_renderer.c cpu_rows.c cpu_rows_16.c ${wide_rows}
          cpu_sampler.c crew.c gl_context.c renderer_choice.c
  USES art Threads::Threads PkgConfig::pixman-1 PkgConfig::egl PkgConfig::glesv2 PkgConfig::stb)
