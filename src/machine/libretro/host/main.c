#include "machine/libretro/host/host.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

Mailbox *mailbox;
Turn *turn;

// A copy is no child of Burnish's, which could therefore not ask how it ended.
static void note_crash(int signal) {
    turn->signal = signal;
    _exit(EXIT_FAILURE);
}

static void catch_crashes(void) {
    static char stack[64 << 10];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXFSZ};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (int i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = note_crash, .sa_flags = SA_ONSTACK},
                  NULL);
}

static void serve_copy(int socket) {
    pid_t copy = copy_process();
    if (copy == 0) {
        turn->copy = getpid();
        dup2(socket, HOST_SOCKET);
    }
    if (copy <= 0)
        line_send(socket, 0, -1);
    close(socket);
}

static void serve(Request request) {
    int guard = -1;
    if (request == REQUEST_OPEN)
        core_open();
    else if (request == REQUEST_LOAD && core_load())
        guard = guard_files();
    else if (request == REQUEST_STEP || request == REQUEST_TENTATIVE_STEP)
        core_step(request == REQUEST_TENTATIVE_STEP);
    else if (request == REQUEST_MEMORY)
        memory_report();
    else if (request == REQUEST_EXPORT || request == REQUEST_EXPORT_PRESENT)
        core_export(request == REQUEST_EXPORT_PRESENT);
    else if (request == REQUEST_IMPORT)
        core_import();
    else if (request == REQUEST_UNLOAD)
        core.unload_game();
    line_send(HOST_SOCKET, 0, guard);
    if (guard >= 0)
        close(guard);
}

int main(void) {
    mailbox = mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, HOST_MAILBOX, 0);
    if (mailbox == MAP_FAILED) {
        fputs("This program is a part of Burnish, which starts it by itself.\n", stderr);
        return EXIT_FAILURE;
    }
    turn = mailbox->turns;
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("TZ", "UTC", true);
    catch_crashes();
    // The first process stays to the end, and clears away the copies that outlive their makers.
    pid_t first = getpid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_IGN);
    for (int file, number; (number = line_receive(HOST_SOCKET, &file)) >= 0;) {
        turn = &mailbox->turns[number];
        if (turn->request == REQUEST_COPY)
            serve_copy(file);
        else
            serve(turn->request);
    }
    while (getpid() == first)
        pause();
    // Nothing of the core's is to run now, since it might write a file.
    _exit(EXIT_SUCCESS);
}
