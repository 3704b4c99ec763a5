// A game, and so a checkpoint from elsewhere, may be a list of other files for the core to open. So
// a core is kept away from all of the user's files but its BIOS.
#include "machine/libretro/host/host.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { READ = LANDLOCK_ACCESS_FS_READ_FILE, BROWSE = READ | LANDLOCK_ACCESS_FS_READ_DIR };

// A folder's rights cannot be given to a file.
static void allow(int rules, int folder, const char *path, uint64_t rights) {
    struct landlock_path_beneath_attr rule = {rights, openat(folder, path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        rule.allowed_access &= READ | LANDLOCK_ACCESS_FS_WRITE_FILE;
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    close(rule.parent_fd);
}

// What is there may be a link to elsewhere.
static void allow_system_folder(int rules) {
    DIR *entries = opendir(mailbox->system);
    if (!entries)
        return;
    allow(rules, AT_FDCWD, mailbox->system, BROWSE);
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (entry->d_name[0] != '.')
            allow(rules, dirfd(entries), entry->d_name, BROWSE);
    closedir(entries);
}

void confine_to_own_files(void) {
    static const char *const of_system[] = {"/usr",  "/lib", "/lib64",           "/nix/store",
                                            "/proc", "/sys", "/etc/ld.so.cache", "/dev/urandom"};
    // The first version has 13 rights, and the next two have one more each.
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    struct landlock_ruleset_attr all = {(1 << (12 + clamp_int((int)version, 1, 3))) - 1};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &all, sizeof all, 0);
    if (rules < 0)
        return;
    for (int i = 0; i < COUNT_OF(of_system); i++)
        allow(rules, AT_FDCWD, of_system[i], BROWSE);
    allow(rules, AT_FDCWD, mailbox->core, READ);
    allow(rules, AT_FDCWD, "/dev/null", all.handled_access_fs);
    allow(rules, AT_FDCWD, mailbox->home, all.handled_access_fs);
    allow_system_folder(rules);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_landlock_restrict_self, rules, 0);
    close(rules);
}
