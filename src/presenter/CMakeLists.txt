burnish_module(presenter SOURCES presenter.c USES motion pack render)
