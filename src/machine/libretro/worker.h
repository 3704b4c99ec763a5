// The processes that run a core. The first is started, and each other is a copy of one of them.
#pragma once

#include "base/listener.h"
#include "base/phrase.h"
#include "base/process.h"
#include "machine/libretro/protocol.h"

// Shared by counted reference. It ends with its last.
typedef struct {
    int references, socket;
    pid_t pid; // 0 once it has ended
    int turn;  // of its last request

    bool has_tried_to_write; // in a tentative step, and is left waiting
} Worker;

// What they have in common. Zeroed, it is closed.
typedef struct {
    Process process;
    Mailbox *mailbox;
    Worker *early;            // has been asked for a step, whose answer has not been taken; or NULL
    int guard;                // announces their writes to files; 0 if there is none
    bool has_written;         // since this was last cleared
    Phrase name;              // of the core
    const Listener *listener; // may be NULL
} Host;

typedef enum {
    ANSWER_DONE,
    ANSWER_REFUSED,
    // The worker has ended with these two.
    ANSWER_LOST,
    ANSWER_WRITES, // a tentative step was about to write a file
} Answer;

// Returns the first worker, with the core's library open; NULL on failure. Stop the host either
// way.
Worker *host_start(Host *host, const char *core, const Listener *listener, Error *error);
// After all workers have been released.
void host_stop(Host *host);
// Lets go of what the core has printed, if that is much.
void host_trim_log(const Host *host);

// The error is set unless it is done.
Answer worker_ask(Host *host, Worker *worker, Request request, Error *error);
// Begins a tentative step, whose answer the next worker_ask for one gives. Any other worker that is
// still early ends.
void worker_ask_early(Host *host, Worker *worker, const Input *input);
// NULL on failure. The error is then a reason that can follow "since".
Worker *worker_copy(Host *host, Worker *worker, Error *error);
static inline Turn *worker_turn(const Host *host, const Worker *worker) {
    return &host->mailbox->turns[worker->turn];
}
// Both accept NULL.
Worker *worker_retain(Worker *worker);
void worker_release(Worker *worker);

// Whatever a core has written over it, a text in the mailbox ends within its room.
#define MAILBOX_TEXT(text) phrase_of("%.*s", (int)sizeof(text), (text))
