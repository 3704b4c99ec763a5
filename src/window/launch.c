#include "window/launch.h"

static bool follow(void *context, const char *stage, int done, int total, Error *error) {
    const Launch *launch = context;
    return launch->is_given_up ? error_set(error, ERROR_INTERRUPTED, "interrupted")
                               : tell_progress(launch->caller, stage, done, total, error);
}

static void note(void *launch, const char *message) {
    tell_note(((Launch *)launch)->caller, "%s", message);
}

static GameConfig config_for(const GameWish *wish, const GameConfig *usual) {
    if (wish->first)
        return *wish->first;
    return (GameConfig){wish->state ? wish->state : wish->path,
                        .usual_game = wish->state ? wish->path : NULL,
                        .cores = {.usual = wish->core,
                                  .by_ending = usual->cores.by_ending,
                                  .usual_options = usual->cores.usual_options}};
}

Launch *launch_create(GameWish wish, const GameConfig *usual, char *usual_firmware,
                      const json_t *chosen) {
    Launch *launch = g_new0(Launch, 1);
    launch->wish = (GameWish){wish.first, g_strdup(wish.path), g_strdup(wish.state),
                              g_strdup(wish.core), g_strdup(wish.firmware)};
    launch->caller = usual->listener;
    launch->listener = (Listener){follow, note, launch};
    GameConfig *config = &launch->config;
    *config = config_for(&launch->wish, usual);
    config->listener = &launch->listener;
    config->usual_firmware = launch->usual_firmware = usual_firmware;
    config->chosen = launch->chosen = json_deep_copy(chosen);
    if (wish.firmware)
        config->firmware = launch->wish.firmware;
    return launch;
}

void launch_open(Launch *launch) {
    launch->live = live_open(&launch->config, &launch->error);
    launch->is_done = true;
}

static void *open_apart(void *launch) {
    launch_open(launch);
    return NULL;
}

void launch_open_on_thread(Launch *launch) {
    launch->thread = g_thread_new("launch", open_apart, launch);
}

static void join(Launch *launch) {
    if (launch->thread)
        g_thread_join(launch->thread);
    launch->thread = NULL;
}

bool launch_is_done(Launch *launch) {
    if (!launch->is_done)
        return false;
    join(launch);
    return true;
}

void launch_close(Launch *launch) {
    if (!launch)
        return;
    launch->is_given_up = true;
    join(launch);
    live_close(launch->live);
    const GameWish *wish = &launch->wish;
    const char *const texts[] = {wish->path, wish->state, wish->core, wish->firmware,
                                 launch->usual_firmware};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free((char *)texts[i]);
    json_decref(launch->chosen);
    g_free(launch);
}
