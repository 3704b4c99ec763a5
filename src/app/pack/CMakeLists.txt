target_sources(app PRIVATE verbs.c)
