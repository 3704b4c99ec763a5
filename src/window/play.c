#include "window/player.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "window/key_list.h"
#include "window/sound.h"

static const double greeting_time = 6; // seconds

enum { UPLOAD_BUDGET = 2 << 20 }; // pixels: about two pictures' worth
enum { DRAWING_THREADS = 2 };

// After a seek, further keys wait until it is known where that led.
static void handle_input(Play *play) {
    Runner *runner = play->game->runner;
    for (SDL_Event event; !play->seek && SDL_PollEvent(&event);) {
        Input before = play->held;
        play_act(play, controls_handle(&play->controls, &event));
        play_follow_held_actions(play);
        play->held = controls_input(&play->controls);
        if (!input_equal(&play->held, &before))
            runner_send(runner, (GameCommand){GAME_HOLD, play->held});
    }
    const Frame *shown = presenter_frame(&play->painter.presenter);
    float zoom = shown ? window_zoom(&play->window,
                                     shown_width(shown->scene.width, shown->scene.pixel_shape),
                                     shown->scene.height)
                       : 1;
    Input motion =
        controls_take_motion(&play->controls, zoom * 100 / (float)play->config->mouse_speed);
    if (!play->paused && (motion.mouse_x || motion.mouse_y))
        runner_send(runner, (GameCommand){GAME_PRESS, motion});
    play->ended |= !may_go_on(play->listener, &(Error){0});
}

// Input is passed on as it comes, not only once a picture.
static void wait_for_next_picture(Play *play) {
    static const double input_period = 0.002;
    for (;;) {
        handle_input(play);
        double now = clock_now(), wake = pacer_wake_time(&play->pacer);
        if (now >= wake)
            return;
        clock_sleep_until(fmin(wake, now + input_period));
    }
}

static bool take_screenshot(Play *play, const Scene *scene, Error *error) {
    play->wants_screenshot = false;
    const Bitmap *picture = painter_read(&play->painter, scene, error);
    if (picture)
        screenshot_begin(&play->screenshot, picture, scene->pixel_shape);
    return picture != NULL;
}

static void tell_of_screenshot(Play *play) {
    const char *outcome = screenshot_poll(&play->screenshot);
    if (outcome) {
        tell_note(play->listener, "%s", outcome);
        play_say(play, outcome);
    }
}

// With the first picture, whose size the window and its panels follow.
static void reveal(Play *play, const Scene *scene) {
    const PlayConfig *config = play->config;
    window_reveal(&play->window, scene, config->picture.view.scale);
    if (config->fullscreen)
        window_toggle_fullscreen(&play->window);
    hud_furnish(&play->hud, &play->controls, scene, config->picture.view.scale);
    Phrase greeting = config->is_for_probe ? key_probe_greeting(&play->controls)
                                           : key_greeting(&play->controls, config->has_pilot);
    if (!play->hud.texts[HUD_MESSAGE])
        hud_say(&play->hud, HUD_MESSAGE, greeting.text, clock_now(), greeting_time);
}

static bool draw_picture(Play *play, const Scene *scene, Error *error) {
    const Presenter *presenter = &play->painter.presenter;
    double begun = clock_now();
    if (!play->painter.game_width)
        reveal(play, scene);
    if (play->wants_screenshot && !take_screenshot(play, scene, error))
        return false;
    Sticker stickers[HUD_STICKERS];
    hud_stickers(&play->hud, play->paused, begun, stickers);
    if (!painter_draw(&play->painter, scene, stickers, HUD_STICKERS, error))
        return false;
    HudFacts facts = {motion_mode_names[presenter->view.motion],
                      timeline_interval(presenter->timeline), play->pacer.pictures,
                      play->pacer.skipped};
    hud_count_picture(&play->hud, &facts, clock_now() - begun, begun);
    return window_show(&play->window, play->painter.renderer, error);
}

static bool run(Play *play, Error *error) {
    play_show_title(play);
    while (!play->ended) {
        play->pacer.period = 1.0 / window_refresh_rate(&play->window);
        wait_for_next_picture(play);
        double time;
        if (!runner_collect(play->game->runner, pacer_begin_picture(&play->pacer, clock_now()),
                            &time, play_take_event, play, error))
            return false;
        tell_of_screenshot(play);
        play_show_alert(play);
        play_follow_crossfade(play);
        const Scene *scene = presenter_sample(&play->painter.presenter, time);
        if (scene && !draw_picture(play, scene, error))
            return false;
    }
    return true;
}

static bool start(Play *play, Live *live, Sound *sound, Error *error) {
    const PictureConfig *picture = &play->config->picture;
    if (!window_open(&play->window, &play->painter, picture, error) ||
        !painter_add_packs(&play->painter, &picture->packs, play->game->about, true, play->listener,
                           error) ||
        !hud_open(&play->hud, picture->view.scale, error))
        return false;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        tell_note(play->listener, "playing without game controllers: %s", SDL_GetError());
    bool is_heard = sound_open(sound, play->config->volume);
    if (!is_heard)
        tell_note(play->listener, "playing without sound: %s", SDL_GetError());
    play->painter.options = (DrawOptions){.upload_budget = UPLOAD_BUDGET,
                                          .threads = min_int(SDL_GetCPUCount(), DRAWING_THREADS)};
    // A controller does not count as a sign of life to the desktop.
    SDL_DisableScreenSaver();
    play->pacer.synced = play->window.synced;
    play_set_motion(play, picture->view.motion);
    return live_start(live, &play->painter.presenter, is_heard ? &sound->speaker : NULL,
                      play->config->record, error);
}

static bool finish(const Play *play, Live *live, Report *report, Error *error) {
    uint64_t hash;
    bool done = live_finish(live, &hash, error);
    report->json =
        json_pack("{sI sI sI sI ss ss ss so so*}", "vbls", (json_int_t)play->vbl, "frame",
                  (json_int_t)play->step, "pictures", (json_int_t)play->pacer.pictures, "skipped",
                  (json_int_t)play->pacer.skipped, "motion",
                  motion_mode_names[play->painter.presenter.view.motion], "art",
                  look_names[play->look], "renderer", renderer_name(play->painter.renderer),
                  "state_hash", play->game->controls ? json_of_hash(hash) : json_null(), "error",
                  done ? NULL : json_of_text(error->message));
    return done;
}

bool window_play(Live *live, const PlayConfig *config, Report *report, Error *error) {
    Play play = {config,
                 live_facts(live),
                 report->listener,
                 .controls = {*config->bindings, live_facts(live)->pads},
                 .log.listener = report->listener,
                 .look = config->picture.view.look};
    if (play.game->reads_keyboard)
        bindings_spare_keyboard(&play.controls.bindings);
    Sound sound;
    bool done = start(&play, live, &sound, error) && run(&play, error);
    live_stop(live);
    done = done && finish(&play, live, report, error);
    screenshot_close(&play.screenshot);
    tell_of_screenshot(&play);
    meter_destroy(play.painter.presenter.meter);
    painter_close(&play.painter);
    hud_close(&play.hud);
    controls_close(&play.controls);
    window_close(&play.window);
    return done;
}
