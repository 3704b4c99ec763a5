// Copies of the process, which are to leave no trace outside themselves.
#include "base/phrase.h"
#include "machine/libretro/host/host.h"

#include <dirent.h>
#include <fcntl.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_guarded;

static int add_rules(scmp_filter_ctx filter) {
    static const int changes[] = {
        SCMP_SYS(creat),     SCMP_SYS(openat2),  SCMP_SYS(truncate),        SCMP_SYS(ftruncate),
        SCMP_SYS(fallocate), SCMP_SYS(rename),   SCMP_SYS(renameat),        SCMP_SYS(renameat2),
        SCMP_SYS(unlink),    SCMP_SYS(unlinkat), SCMP_SYS(mkdir),           SCMP_SYS(mkdirat),
        SCMP_SYS(rmdir),     SCMP_SYS(link),     SCMP_SYS(linkat),          SCMP_SYS(symlink),
        SCMP_SYS(symlinkat), SCMP_SYS(chmod),    SCMP_SYS(fchmod),          SCMP_SYS(fchmodat),
        SCMP_SYS(utimensat), SCMP_SYS(sendfile), SCMP_SYS(copy_file_range), SCMP_SYS(execve),
        SCMP_SYS(connect),   SCMP_SYS(sendto)};
    static const int writes[] = {SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(pwrite64),
                                 SCMP_SYS(pwritev), SCMP_SYS(pwritev2)};
    static const int modes[] = {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC};
    const uint32_t ask = SCMP_ACT_NOTIFY;
    int fault = seccomp_rule_add(filter, ask, SCMP_SYS(mmap), 1,
                                 SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_SHARED, MAP_SHARED));
    for (int i = 0; i < COUNT_OF(changes); i++)
        fault |= seccomp_rule_add(filter, ask, changes[i], 0);
    for (int i = 0; i < COUNT_OF(writes); i++)
        fault |= seccomp_rule_add(filter, ask, writes[i], 1, SCMP_A0(SCMP_CMP_GT, STDERR_FILENO));
    for (int i = 0; i < COUNT_OF(modes); i++) {
        fault |= seccomp_rule_add(filter, ask, SCMP_SYS(open), 1,
                                  SCMP_A1(SCMP_CMP_MASKED_EQ, modes[i], modes[i]));
        fault |= seccomp_rule_add(filter, ask, SCMP_SYS(openat), 1,
                                  SCMP_A2(SCMP_CMP_MASKED_EQ, modes[i], modes[i]));
    }
    return fault;
}

int guard_files(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    is_guarded = filter && add_rules(filter) == 0 && seccomp_load(filter) == 0;
    int guard = is_guarded ? seccomp_notify_fd(filter) : -1;
    seccomp_release(filter);
    return guard;
}

static bool has_threads(void) {
    enum { OWN_LINKS = 2 };
    struct stat status;
    return stat("/proc/self/task", &status) != 0 || status.st_nlink > OWN_LINKS + 1;
}

static bool shares_memory(void) {
    FILE *maps = fopen("/proc/self/maps", "re");
    bool shares = !maps;
    char *line = NULL;
    for (size_t room = 0; !shares && getline(&line, &room, maps) > 0;) {
        const char *rights = strchr(line, ' ') + 1;
        shares =
            rights[1] == 'w' && rights[3] == 's' && strtoull(line, NULL, 16) != (uintptr_t)mailbox;
    }
    free(line);
    if (maps)
        fclose(maps);
    return shares;
}

// After a fork, both processes would move one place in the file.
static bool part_file(int file) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    int own = open(phrase_of("/proc/self/fd/%d", file).text,
                   fcntl(file, F_GETFL) & ~(O_NOFOLLOW | O_TMPFILE));
    bool done =
        own >= 0 && lseek(own, lseek(file, 0, SEEK_CUR), SEEK_SET) >= 0 && dup2(own, file) >= 0;
    if (own >= 0)
        close(own);
    return done;
}

static bool part_files(void) {
    DIR *files = opendir("/proc/self/fd");
    if (!files)
        return false;
    bool done = true;
    for (const struct dirent *entry; done && (entry = readdir(files));) {
        int file = (int)strtol(entry->d_name, NULL, 10);
        done = file <= HOST_LIFELINE || part_file(file);
    }
    closedir(files);
    return done;
}

pid_t copy_process(void) {
    const char *obstacle = has_threads()     ? "it has threads of its own"
                           : shares_memory() ? "it shares memory with a file"
                           : !is_guarded     ? "this system cannot hold back its writes to files"
                                             : NULL;
    pid_t copy = obstacle ? -1 : fork();
    if (obstacle)
        error_set(&turn->error, ERROR_EMULATOR, "%s", obstacle);
    else if (copy < 0 || (copy == 0 && !part_files()))
        error_set(&turn->error, ERROR_EMULATOR, "its process cannot be copied (%m)");
    return copy;
}
