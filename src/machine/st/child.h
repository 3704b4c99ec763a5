// Hatari's process: started so that it cannot outlive us, and given up when it hangs.
#pragma once

#include "base/process.h"
#include "machine/st/launch.h"
#include "machine/st/protocol.h"

typedef struct {
    Process process;
    int socket;
    const Listener *listener;
    bool has_answered;
    Mailbox *mailbox;
} Child;

#define CHILD_NONE ((Child){.socket = -1})

// Prepares the launch too, and returns once the plug-in has answered. The child must be stopped
// even if this fails.
bool child_start(Child *child, Launch *launch, const HatariOptions *options, Error *error);
// Waits for the answer in the mailbox.
StepResult child_ask(Child *child, Request request, Error *error);
void child_stop(Child *child);
