#include "toy.h"

#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pid_t first_process;

bool is_a_copy(void) {
    return getpid() != first_process;
}

static void *wait_for_ever(void *nothing) {
    for (;;)
        pause();
    return nothing;
}

// As a core does whose game is a list of files.
static bool opens_named_file(const struct retro_game_info *game, const char *mode) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)game->size, (const char *)game->data);
    FILE *file = fopen(path, mode);
    return file && fclose(file) == 0;
}

bool fault_on_load(const char *fault, retro_environment_t ask, const struct retro_game_info *game) {
    pthread_t thread;
    first_process = getpid();
    if (!strcmp(fault, "crash_on_load"))
        raise(SIGSEGV);
    if (!strcmp(fault, "pry"))
        return opens_named_file(game, "re") || opens_named_file(game, "ae");
    if (!strcmp(fault, "thread"))
        return pthread_create(&thread, NULL, wait_for_ever, NULL) == 0;
    if (!strncmp(fault, "gpu", strlen("gpu")))
        return ask(RETRO_ENVIRONMENT_SET_HW_RENDER,
                   &(struct retro_hw_render_callback){RETRO_HW_CONTEXT_OPENGL}) ||
               !strcmp(fault, "gpu_or_not");
    if (!strcmp(fault, "refuse"))
        return !ask(RETRO_ENVIRONMENT_SET_MESSAGE, &(struct retro_message){"this is no toy"});
    return true;
}

void fault_on_step(const char *fault, retro_environment_t ask, const char *folder, int vbl) {
    if (vbl < FAULT_VBL)
        return;
    if (!strcmp(fault, is_a_copy() ? "crash_ahead" : "crash"))
        raise(SIGSEGV);
    if (!strcmp(fault, is_a_copy() ? "hang_ahead" : "hang"))
        wait_for_ever(NULL);
    if (!strcmp(fault, "quit"))
        ask(RETRO_ENVIRONMENT_SHUTDOWN, NULL);
    if (strcmp(fault, "write_ahead") != 0 || vbl % FAULT_VBL)
        return;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/diary", folder);
    FILE *file = fopen(path, "ae");
    if (file) {
        fputc(vbl, file);
        fclose(file);
    }
}
