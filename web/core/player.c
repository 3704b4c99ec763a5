#include "core/player.h"

#include "core/canvas.h"
#include "core/show.h"

#include <emscripten/html5_webgl.h>
#include <string.h>

enum { MOST_DECODED_BYTES = 1 << 30 }; // half of what the module can address

struct Player {
    Show *show;
    Show *gatecrash; // waits while a recording is shown
    MotionMode motion;
    Canvas canvas;
    Error error;
    char text[512];
};

Player *player_create(const char *selector) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = wanted.enableExtensionsByDefault = false;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(selector, &wanted);
    if (context <= 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS)
        return NULL;
    Player *player = malloc(sizeof *player);
    if (player)
        *player = (Player){.motion = MOTION_LOOKAHEAD};
    if (player &&
        (player->show = player->gatecrash = gatecrash_show_open(player->motion, &player->error)))
        return player;
    free(player);
    return NULL;
}

const char *player_error(const Player *player) {
    return player->error.message;
}

bool player_close_pack(Player *player) {
    return presenter_set_packs(player->show->presenter, (PackSetOptions){0}, &player->error);
}

static bool change_show(Player *player, Show *show) {
    if (!show)
        return false;
    player_close_pack(player);
    if (player->show != player->gatecrash)
        player->show->close(player->show);
    player->show = show;
    return true;
}

void player_play_gatecrash(Player *player) {
    change_show(player, player->gatecrash);
    presenter_set_motion(player->show->presenter, player->motion);
    gatecrash_show_start_game(player->show);
}

bool player_open_recording(Player *player, const char *path) {
    return change_show(player, recording_show_open(path, player->motion, &player->error));
}

static void complain(void *context, const char *message) {
    (void)context;
    page_note(message);
}

bool player_open_pack(Player *player, const char *name, int scale) {
    const Show *show = player->show;
    show->presenter->view.scale = scale;
    // The page no longer holds the old one, so that goes even if this one does not fit.
    return player_close_pack(player) &&
           presenter_set_packs(show->presenter,
                               (PackSetOptions){.paths = &name,
                                                .count = 1,
                                                .game = show->game,
                                                .fingerprint = show->fingerprint,
                                                .most_bytes = MOST_DECODED_BYTES,
                                                .complain = complain},
                               &player->error);
}

void player_explain_pack(Player *player) {
    const Show *show = player->show;
    if (show->about && show->presenter->packs)
        pack_set_explain_misfits(show->presenter->packs, show->about,
                                 &(Listener){.note = complain});
}

bool player_read_ahead(Player *player) {
    PackSet *packs = player->show->presenter->packs;
    return packs && pack_set_read_ahead(packs);
}

bool player_set_motion(Player *player, const char *name) {
    for (MotionMode mode = 0; mode < MOTION_MODE_COUNT; mode++) {
        if (strcmp(name, motion_mode_names[mode]) == 0) {
            presenter_set_motion(player->show->presenter, player->motion = mode);
            return true;
        }
    }
    return error_set(&player->error, ERROR_USAGE, "there is no motion mode '%s'", name);
}

bool player_advance(Player *player, double seconds, char *held) {
    Input input = {0};
    for (const char *name; (name = strsep(&held, " "));)
        input_hold_named(&input, name);
    Show *show = player->show;
    return show->run_until(show, show->time + seconds, input.buttons, &player->error);
}

bool player_seek(Player *player, uint32_t vbl, bool glimpse) {
    Show *show = player->show;
    return !show->seek || show->seek(show, vbl, glimpse, &player->error);
}

bool player_draw(Player *player, int scale, bool hd, float split) {
    Presenter *presenter = player->show->presenter;
    presenter->view.scale = scale;
    presenter->view.look = hd ? LOOK_HD : LOOK_ORIGINAL;
    return canvas_draw(&player->canvas, presenter, player->show->time, split, &player->error);
}

void player_lose_context(Player *player) {
    canvas_forget(&player->canvas);
}

const char *player_status(Player *player) {
    const Show *show = player->show;
    const Scene *scene = &presenter_frame(show->presenter)->scene;
    PackSet *packs = show->presenter->packs;
    snprintf(player->text, sizeof player->text,
             "{\"width\":%d,\"height\":%d,\"pixelShape\":%f,\"live\":%s,\"ended\":%s,\"firstVbl\":%"
             "u,\"vbl\":%u,"
             "\"lastVbl\":%u,\"seconds\":%f,\"length\":%f,\"packShown\":%s}",
             scene->width, scene->height, scene->pixel_shape ? scene->pixel_shape : 1,
             show->seek ? "false" : "true", show->ended ? "true" : "false", show->first_vbl,
             show->vbl, show->last_vbl, show->time - show->first_time,
             show->last_time - show->first_time,
             packs && pack_set_has_shown(packs) ? "true" : "false");
    return player->text;
}

const char *player_describe(Player *player) {
    player->show->describe(player->show, player->text, sizeof player->text);
    return player->text;
}
