#include "app/play/play.h"

#include "app/play/key_list.h"
#include "app/runtime.h"
#include "app/verbs.h"
#include "base/numbers.h"
#include "record/replay.h"

static const double greeting_time = 6; // seconds

enum { UPLOAD_BUDGET = 2 << 20 }; // pixels: about two pictures' worth
enum { DRAWING_THREADS = 2 };

static bool take_tick(void *context, const Tick *tick, Error *error) {
    Play *play = context;
    play->vbl = tick->vbl;
    play->step = tick->frame ? tick->frame->step : play->step;
    if (tick->input.disk && tick->input.disk != play->disk)
        play_note_disk(play, tick->input.disk);
    if (play->tells_place) {
        char text[96];
        snprintf(text, sizeof text, "%d:%05.2f\tVBL %u, game frame %u", (int)(tick->time / 60),
                 fmod(tick->time, 60), tick->vbl, play->step);
        play_say(play, text);
        play->tells_place = false;
    }
    return meter_take(play->meter, play->timeline, tick, error);
}

// After a seek, further keys wait until it is known where that led.
static bool handle_events(Play *play, Error *error) {
    for (SDL_Event event; !play->tells_place && SDL_PollEvent(&event);) {
        if (!play_act(play, controls_handle(&play->controls, &event), error))
            return false;
        Input input = controls_input(&play->controls);
        runner_set_input(play->runner, &input);
    }
    const Frame *shown = timeline_frame(play->timeline);
    Input motion = controls_take_motion(
        &play->controls,
        shown ? window_zoom(&play->window, shown->scene.width, shown->scene.height) : 1);
    if (!play->paused)
        runner_add_input(play->runner, &motion);
    play->ended |= runtime_was_interrupted();
    return true;
}

// Input is passed on as it comes, not only once a picture.
static bool wait_for_next_picture(Play *play, Error *error) {
    static const double input_period = 0.002;
    while (handle_events(play, error)) {
        double now = runtime_now(), wake = pacer_wake_time(&play->pacer);
        if (now >= wake)
            return true;
        runtime_sleep_until(fmin(wake, now + input_period));
    }
    return false;
}

static bool take_screenshot(Play *play, const Scene *scene, Look look, Error *error) {
    play->wants_screenshot = false;
    if (!painter_draw(&play->painter, timeline_frame(play->timeline), scene, look, NULL, 0, error))
        return false;
    const Bitmap *picture = renderer_read(play->painter.renderer, error);
    if (picture)
        screenshot_begin(&play->screenshot, picture);
    return picture != NULL;
}

// With the first picture, whose size the window and its panels follow.
static void reveal(Play *play, const Scene *scene) {
    window_reveal(&play->window, scene->width, scene->height, play->painter.scale);
    if (play->options->given & TAKES(FULLSCREEN))
        window_toggle_fullscreen(&play->window);
    hud_furnish(&play->hud, &play->controls, scene, play->painter.scale);
    Phrase greeting = play->options->given & TAKES(PLAY)
                          ? key_probe_greeting(&play->controls)
                          : key_greeting(&play->controls, play->options->given & TAKES(PILOT),
                                         !play->game.profile[0]);
    if (!play->hud.message)
        hud_say(&play->hud, greeting.text, runtime_now(), greeting_time);
}

static bool draw_picture(Play *play, const Scene *scene, Look look, Error *error) {
    double begun = runtime_now();
    if (!play->painter.game_width)
        reveal(play, scene);
    if (play->wants_screenshot && !take_screenshot(play, scene, look, error))
        return false;
    Sticker stickers[HUD_STICKERS];
    hud_stickers(&play->hud, play->paused, begun, stickers);
    if (!painter_draw(&play->painter, timeline_frame(play->timeline), scene, look, stickers,
                      HUD_STICKERS, error))
        return false;
    HudFacts facts = {motion_mode_name(play->motion), timeline_interval(play->timeline),
                      play->pacer.pictures, play->pacer.skipped};
    hud_count_picture(&play->hud, &facts, runtime_now() - begun, begun);
    return window_show(&play->window, play->painter.renderer, error);
}

static void pass_on_news(Play *play, const RunnerStatus *status) {
    const char *saved = screenshot_poll(&play->screenshot);
    if (saved)
        play_say(play, saved);
    if (play->save_stage == SAVE_DONE) {
        if (play->state_was_saved)
            play_say(play, "State saved");
        play->save_stage = SAVE_NONE;
    }
    // Panels are fitted to the window, which comes with the first picture.
    PanelText alert;
    if (play->painter.game_width && alerts_take(&play->alerts, &alert))
        hud_alert(&play->hud, alert.text, runtime_now(), ALERT_SECONDS);
    play_follow_profile(play);
    if (status->overtaxed) {
        report_note("this machine is too slow to look ahead, so motion is now extrapolated");
        play_say(play, "Too slow to look ahead\textrapolating instead");
        play_set_motion(play, MOTION_EXTRAPOLATE);
        play_show_title(play);
    }
}

static bool run(Play *play, Error *error) {
    play_show_title(play);
    while (!play->ended) {
        play->pacer.period = 1.0 / window_refresh_rate(&play->window);
        RunnerStatus status;
        if (!wait_for_next_picture(play, error) ||
            !runner_collect(play->runner, pacer_begin_picture(&play->pacer, runtime_now()),
                            take_tick, play, &status, error))
            return false;
        play->ended |= status.ended;
        pass_on_news(play, &status);
        Look look = play_follow_crossfade(play);
        timeline_show_channels(play->timeline,
                               painter_shows_channels(&play->painter, play->options, look));
        const Scene *scene = timeline_sample(play->timeline, status.time);
        if (scene && !draw_picture(play, scene, look, error))
            return false;
    }
    return true;
}

static bool open_all(Play *play, Error *error) {
    Options *options = play->options;
    if (!settings_load(&play->settings, options->settings, error))
        return false;
    settings_apply(&play->settings, options);
    play->motion = options->motion;
    play->look = options->look;
    if (!play_open_source(play, error))
        return false;
    const json_t *about = play->game.session ? play->game.about : replay_about(play->source);
    if (!settings_apply_packs(&play->settings, about, options, &play->listener, error) ||
        !window_open(&play->window, options->renderer, error) ||
        !painter_open(&play->painter, play->window.context != NULL, (int)options->scale, error) ||
        !painter_add_packs(&play->painter, options, about, true, error) ||
        !hud_open(&play->hud, (int)options->scale, error) ||
        (options->record &&
         !(play->recorder = recorder_open(options->record, play->game.about, error))))
        return false;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        report_note("playing without game controllers: %s", SDL_GetError());
    play->sound = sound_open();
    play->painter.shows_overlay = options->given & TAKES(OVERLAY);
    play->painter.upload_budget = UPLOAD_BUDGET;
    play->painter.threads = min_int(SDL_GetCPUCount(), DRAWING_THREADS);
    play->pacer.synced = play->window.synced;
    return play_start(play, error);
}

static bool finish(Play *play, Error *error) {
    uint64_t hash = play->game.session ? play_finish_game(play) : 0;
    if (!play->game.session && replay_was_cut_short(play->source))
        report_note("%s is incomplete", play->options->subject);
    *error = play->trouble;
    if (play->options->given & TAKES(JSON))
        report_json(json_pack(
            "{sI sI sI sI ss ss ss so so*}", "vbls", (json_int_t)play->vbl, "frame",
            (json_int_t)play->step, "pictures", (json_int_t)play->pacer.pictures, "skipped",
            (json_int_t)play->pacer.skipped, "motion", motion_mode_name(play->motion), "art",
            look_name(play->look), "renderer", play->painter.uses_gl ? "gl" : "cpu", "state_hash",
            play->game.session ? report_hash(hash) : json_null(), "error",
            error->code ? report_text(error->message) : NULL));
    return !error->code;
}

bool verb_play(const Options *options, Error *error) {
    Options in_force = *options;
    Play play = {.options = &in_force, .alerts = ALERTS_EMPTY};
    bool done = open_all(&play, error) && run(&play, error);
    play_stop(&play);
    done = done && finish(&play, error);
    recorder_close(play.recorder);
    reloader_close(&play.reloader);
    screenshot_close(&play.screenshot);
    meter_destroy(play.meter);
    timeline_destroy(play.timeline);
    painter_close(&play.painter);
    hud_close(&play.hud);
    controls_close(&play.controls);
    window_close(&play.window);
    if (play.source && !play.game.session)
        play.source->close(play.source);
    game_close(&play.game);
    settings_free(&play.settings);
    return done;
}
