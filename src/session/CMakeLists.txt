burnish_module(session SOURCES session.c USES capture host)
