// A program that Burnish starts. It cannot outlive us, nor can what it starts in turn.
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; // also of its group; 0 once it has ended
    FILE *log; // what it printed
    int lifeline[2];
} Process;

enum { PROCESS_NOTHING = -1, PROCESS_LOG = -2, PROCESS_MOST_FILES = 8 };

// `files` are the descriptors that it gets, from 0 on. It gets our environment if given NULL.
// False, with errno, if it cannot be run. Close it either way.
bool process_start(Process *process, const char *const *arguments, char **environment,
                   const int *files, int count);
// Both return the status, as waitpid gives it. Killing takes its whole group.
int process_wait(Process *process);
int process_kill(Process *process);
bool process_is_running(const Process *process);
// Kills it if it still runs.
void process_close(Process *process);

typedef struct {
    char text[320];
} LastWords;

// The log's last line, which is usually why the program failed, after `lead`. Empty without one.
LastWords process_last_words(const Process *process, const char *lead);
