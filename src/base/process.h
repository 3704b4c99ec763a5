// What the programs that Burnish starts have in common.
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

// A file in memory, for what a program prints. NULL on failure.
FILE *process_log_open(Error *error);

typedef struct {
    char text[320];
} LastWords;

// The log's last line, which is usually why the program failed, after `lead`. Empty without one.
LastWords process_last_words(FILE *log, const char *lead);

// A process that kills a group of processes when Burnish ends, even by kill -9.
typedef struct {
    pid_t pid; // 0 when there is none
    int pipe;
} Guard;

bool guard_start(Guard *guard, pid_t group, Error *error);
// Leaves the group as it is.
void guard_stop(Guard *guard);

// Returns the child's status, as waitpid gives it.
int process_wait(pid_t child);
