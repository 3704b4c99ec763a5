// Threads that share out numbered tasks with the one that calls.
#pragma once

typedef struct Crew Crew;

// `hand` numbers the thread, from 0 for the caller.
typedef void CrewTask(void *context, int task, int hand);

// Starts up to `hands` - 1 threads: fewer if the system refuses. NULL when memory runs out.
Crew *crew_create(int hands);
void crew_destroy(Crew *crew);
// Returns when tasks 0 to `count` - 1 are done. With a NULL crew, the caller does them all.
void crew_run(Crew *crew, CrewTask *run, void *context, int count);
