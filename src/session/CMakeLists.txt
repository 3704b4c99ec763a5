burnish_module(session SOURCES checkpoint.c session.c USES record capture host)
