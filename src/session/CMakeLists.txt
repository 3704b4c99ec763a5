burnish_module(session SOURCES checkpoint.c history.c session.c USES record capture host)
