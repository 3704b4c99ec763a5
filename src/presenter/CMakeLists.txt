burnish_module(presenter SOURCES blender.c presenter.c style.c USES motion pack render)
