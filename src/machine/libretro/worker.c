#include "machine/libretro/worker.h"

#include "base/clock.h"
#include "base/folders.h"

#include <linux/seccomp.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    STEP_PATIENCE_MS = 5000,
    PATIENCE_MS = 15000, // for all else
    // Waiting in slices does not count the time for which we were suspended ourselves.
    SLICE_MS = 100,
    LONGEST_LOG = 1 << 20,
};

// `*other_end` is for the process.
static Worker *create_worker(int *other_end, Error *error) {
    int ends[2];
    Worker *worker = allocate(sizeof *worker, error);
    if (worker && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        *worker = (Worker){1, ends[0]};
        *other_end = ends[1];
        return worker;
    }
    free(worker);
    error_set(error, ERROR_EMULATOR, "no process can be started (%m)");
    return NULL;
}

Worker *worker_retain(Worker *worker) {
    if (worker)
        worker->references++;
    return worker;
}

void worker_release(Worker *worker) {
    if (!worker || --worker->references)
        return;
    close(worker->socket);
    free(worker);
}

// The mailbox is free only once it has gone.
static void end_worker(Worker *worker) {
    int file;
    if (worker->pid && kill(worker->pid, SIGKILL) == 0)
        while (line_receive(worker->socket, &file) >= 0)
            continue;
    worker->pid = 0;
}

// One that was stopped, or waits for a slow disk, has not hung.
static bool is_held_up(pid_t pid) {
    char text[128] = "";
    FILE *status = fopen(phrase_of("/proc/%d/stat", pid).text, "re");
    const char *name_end = status && fgets(text, sizeof text, status) ? strrchr(text, ')') : NULL;
    if (status)
        fclose(status);
    return name_end && name_end[1] && strchr("TtD", name_end[2]);
}

static void judge_write(Host *host, Worker *worker, Request request) {
    struct seccomp_notif call = {0};
    if (ioctl(host->guard, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return;
    Worker *tentative = host->early && (pid_t)call.pid == host->early->pid ? host->early
                        : request == REQUEST_TENTATIVE_STEP && (pid_t)call.pid == worker->pid
                            ? worker
                            : NULL;
    if (tentative) {
        tentative->has_tried_to_write = true;
        return;
    }
    host->has_written |= request == REQUEST_STEP;
    struct seccomp_notif_resp leave = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(host->guard, SECCOMP_IOCTL_NOTIF_SEND, &leave);
}

static Answer wait_for(Host *host, Worker *worker, Request request, Error *error) {
    int patience = request == REQUEST_STEP || request == REQUEST_TENTATIVE_STEP ? STEP_PATIENCE_MS
                                                                                : PATIENCE_MS;
    struct pollfd files[] = {{worker->socket, POLLIN}, {host->guard ? host->guard : -1, POLLIN}};
    for (double waited = 0; waited < patience;) {
        if (worker->has_tried_to_write) {
            error_set(error, ERROR_EMULATOR, "%s writes a file", host->name.text);
            return ANSWER_WRITES;
        }
        double begun = clock_now();
        int ready = poll(files, 2, SLICE_MS);
        if (ready > 0 && files[0].revents)
            return ANSWER_DONE;
        if (ready > 0)
            judge_write(host, worker, request);
        if (ready || !is_held_up(worker->pid))
            waited += fmin(1000 * (clock_now() - begun), SLICE_MS);
        if (host->listener && !may_go_on(host->listener, error))
            return ANSWER_LOST;
    }
    error_set(error, ERROR_EMULATOR, "%s hung: no answer for %d seconds", host->name.text,
              patience / 1000);
    return ANSWER_LOST;
}

static void explain_end(const Host *host, const Worker *worker, Error *error) {
    int signal = worker_turn(host, worker)->signal;
    error_set(error, ERROR_EMULATOR, "%s %s%s%s", host->name.text,
              signal ? "crashed: " : "has ended", signal ? strsignal(signal) : "",
              process_last_words(&host->process, "; it last said: ").text);
}

static Answer await_answer(Host *host, Worker *worker, Request request, Error *error) {
    const Error *reported = &worker_turn(host, worker)->error;
    Answer answer = wait_for(host, worker, request, error);
    int file;
    if (answer != ANSWER_DONE) {
        end_worker(worker);
        return answer;
    }
    if (line_receive(worker->socket, &file) < 0) {
        worker->pid = 0;
        explain_end(host, worker, error);
        return ANSWER_LOST;
    }
    if (file >= 0)
        host->guard = file;
    if (!reported->code)
        return ANSWER_DONE;
    error_set(error, reported->code, "%.*s", (int)sizeof reported->message, reported->message);
    return ANSWER_REFUSED;
}

// If the worker has gone, the wait then finds that.
static void send_request(const Host *host, Worker *worker, int number, Request request, int file) {
    Turn *turn = &host->mailbox->turns[worker->turn = number];
    turn->request = request;
    turn->error.code = ERROR_NONE;
    turn->signal = 0;
    turn->message[0] = 0;
    line_send(worker->socket, number, file);
}

static void dismiss_early(Host *host, bool ends) {
    if (host->early && ends)
        end_worker(host->early);
    worker_release(host->early);
    host->early = NULL;
}

Answer worker_ask(Host *host, Worker *worker, Request request, Error *error) {
    if (!worker->pid) {
        error_set(error, ERROR_EMULATOR, "%s is no longer running", host->name.text);
        return ANSWER_LOST;
    }
    if (worker != host->early)
        send_request(host, worker, TURN_AWAITED, request, -1);
    else
        dismiss_early(host, false);
    return await_answer(host, worker, request, error);
}

void worker_ask_early(Host *host, Worker *worker, const Input *input) {
    dismiss_early(host, true);
    host->mailbox->turns[TURN_EARLY].input = *input;
    send_request(host, worker, TURN_EARLY, REQUEST_TENTATIVE_STEP, -1);
    host->early = worker_retain(worker);
}

Worker *worker_copy(Host *host, Worker *worker, Error *error) {
    int other_end;
    Worker *copy = create_worker(&other_end, error);
    if (!copy)
        return NULL;
    send_request(host, worker, TURN_AWAITED, REQUEST_COPY, other_end);
    close(other_end);
    if (await_answer(host, copy, REQUEST_COPY, error) == ANSWER_DONE) {
        copy->pid = worker_turn(host, copy)->copy;
        return copy;
    }
    worker_release(copy);
    return NULL;
}

static bool spawn(Host *host, Worker *first, int socket, Error *error) {
    char program[PATH_MAX];
    if (!own_code_path(program, "burnish-core", error))
        return false;
    int memory = memfd_create("burnish-mailbox", MFD_CLOEXEC);
    void *shared = memory >= 0 && ftruncate(memory, sizeof(Mailbox)) == 0
                       ? mmap(NULL, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)
                       : MAP_FAILED;
    host->mailbox = shared == MAP_FAILED ? NULL : shared;
    const int files[HOST_LIFELINE] = {PROCESS_NOTHING, PROCESS_LOG, PROCESS_LOG, socket, memory};
    bool runs = host->mailbox && process_start(&host->process, (const char *[]){program, NULL},
                                               NULL, files, HOST_LIFELINE);
    if (!runs)
        error_set(error, ERROR_MISSING, "cannot run %s: %m", program);
    first->pid = host->process.pid;
    if (memory >= 0)
        close(memory);
    return runs;
}

Worker *host_start(Host *host, const char *core, const Listener *listener, Error *error) {
    *host = (Host){.name = phrase_of("%s", basename(core)), .listener = listener};
    int socket;
    Worker *first = create_worker(&socket, error);
    if (!first)
        return NULL;
    bool runs = spawn(host, first, socket, error);
    close(socket);
    if (runs)
        snprintf(host->mailbox->core, sizeof host->mailbox->core, "%s", core);
    if (!runs || worker_ask(host, first, REQUEST_OPEN, error) != ANSWER_DONE) {
        worker_release(first);
        return NULL;
    }
    if (host->mailbox->name[0])
        host->name = MAILBOX_TEXT(host->mailbox->name);
    return first;
}

void host_stop(Host *host) {
    dismiss_early(host, true);
    process_close(&host->process);
    if (host->guard)
        close(host->guard);
    if (host->mailbox)
        munmap(host->mailbox, sizeof(Mailbox));
    *host = (Host){0};
}

void host_trim_log(const Host *host) {
    int log = fileno(host->process.log);
    if (lseek(log, 0, SEEK_CUR) > LONGEST_LOG && ftruncate(log, 0) == 0)
        lseek(log, 0, SEEK_SET);
}
