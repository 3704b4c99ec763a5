#include "app/controls.h"
#include "app/game.h"
#include "app/hud.h"
#include "app/report.h"
#include "app/runtime.h"
#include "app/screenshot.h"
#include "app/sound.h"
#include "app/verbs.h"
#include "app/window.h"
#include "live/pacer.h"
#include "live/runner.h"
#include "record/chunk.h"
#include "record/replay.h"

static const double message_time = 2, greeting_time = 6, crossfade_time = 0.8; // seconds

enum { UPLOAD_BUDGET = 2 << 20 }; // pixels: about two pictures' worth

typedef struct {
    const Options *options;
    Game game; // has no session when a recording is played
    Source *source;
    const char *name;
    Recorder *recorder;
    SDL_AudioDeviceID sound;
    Painter painter;
    Runner *runner;
    const Frame *newest; // the game thread's

    // The rest is the drawing thread's alone.
    Window window;
    Controls controls;
    Hud hud;
    Screenshot screenshot;
    Pacer pacer;
    Timeline *timeline;
    Meter *meter;
    MotionLog log;
    MotionMode motion;
    Look look;
    double crossfade_end;
    uint32_t vbl;
    bool paused, wants_screenshot, ended;
} Play;

static double read_clock(void *play) {
    (void)play;
    return runtime_now();
}

// Art is made ready in every look, so that the key switches at once, and on every tick, since the
// cache waits for a fade to end before it traces an image for the last time.
static bool prepare_tick(void *context, const Tick *tick, Error *error) {
    Play *play = context;
    if (tick->frame) {
        frame_release(play->newest);
        play->newest = frame_retain(tick->frame);
    }
    if (tick->next && play->painter.packs)
        pack_set_expect(play->painter.packs, &tick->next->scene);
    return art_cache_prepare(play->painter.art, &play->newest->scene, error) &&
           (!play->recorder || recorder_add(play->recorder, tick, error));
}

static double measure_sound(void *play) {
    return sound_queued(((const Play *)play)->sound);
}

static void queue_sound(void *play, const int16_t *sound, int pairs) {
    sound_play(((const Play *)play)->sound, sound, pairs);
}

static void note_snap(const Snap *snap, void *context) {
    Play *play = context;
    hud_count_snap(&play->hud, snap);
    if (play->options->given & TAKES(LOG_MOTION))
        report_snap(snap, &play->log);
}

static bool take_tick(void *context, const Tick *tick, Error *error) {
    Play *play = context;
    play->vbl = tick->vbl;
    return meter_take(play->meter, play->timeline, tick, error);
}

static void show_title(const Play *play) {
    char title[NAME_MAX + 64];
    snprintf(title, sizeof title, "%s - Burnish (%s, %s%s)", play->name, look_name(play->look),
             motion_mode_name(play->motion), play->paused ? ", paused" : "");
    SDL_SetWindowTitle(play->window.handle, title);
}

static void say(Play *play, const char *text) {
    hud_say(&play->hud, text, runtime_now(), message_time);
}

static void set_motion(Play *play, MotionMode motion) {
    play->motion = motion;
    timeline_set_mode(play->timeline, motion);
    runner_set_look_ahead(play->runner, motion == MOTION_LOOKAHEAD);
}

static void switch_motion(Play *play) {
    static const char *const descriptions[MOTION_MODE_COUNT] = {
        "Hold\tthe game's own steps", "Linear\tgoes straight on",
        "Extrapolate\tguesses the next frame", "Interpolate\tblends, one game frame late",
        "Lookahead\tknows the next frame"};
    set_motion(play, (play->motion + 1) % MOTION_MODE_COUNT);
    say(play, descriptions[play->motion]);
}

// From 1 to 0.
static float crossfade_left(const Play *play) {
    return (float)fmax((play->crossfade_end - runtime_now()) / crossfade_time, 0);
}

// Returns the look to draw in.
static Look follow_crossfade(Play *play) {
    float left = crossfade_left(play);
    play->painter.original_share = left > 0 && play->look != LOOK_HD ? 1 - left : left;
    return left > 0 ? LOOK_HD : play->look;
}

static void act(Play *play, Action action) {
    switch (action) {
    case ACTION_NONE:
        return;
    case ACTION_QUIT:
        play->ended = true;
        break;
    case ACTION_ART:
    case ACTION_CROSSFADE:
        // Turned round half way, it goes back from where it is.
        play->crossfade_end =
            action == ACTION_ART ? 0 : runtime_now() + crossfade_time * (1 - crossfade_left(play));
        play->look = play->look == LOOK_HD ? LOOK_ORIGINAL : LOOK_HD;
        say(play, play->look == LOOK_HD ? "HD art" : "Original art");
        break;
    case ACTION_MOTION:
        switch_motion(play);
        break;
    case ACTION_PAUSE:
        play->paused = !play->paused;
        runner_set_paused(play->runner, play->paused);
        SDL_PauseAudioDevice(play->sound, play->paused);
        break;
    case ACTION_FULLSCREEN:
        window_toggle_fullscreen(&play->window);
        break;
    case ACTION_SCREENSHOT:
        play->wants_screenshot = true;
        break;
    case ACTION_HELP:
        play->hud.shows_help = !play->hud.shows_help;
        break;
    case ACTION_FIGURES:
        play->hud.shows_figures = !play->hud.shows_figures;
        break;
    case ACTION_KEYBOARD:
        say(play, play->controls.typing ? "The game has the keyboard\tTab takes it back"
                                        : "Burnish's keys are back");
        break;
    }
    show_title(play);
}

static void handle_events(Play *play) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        act(play, controls_handle(&play->controls, &event));
        Input input = controls_input(&play->controls);
        runner_set_input(play->runner, &input);
    }
    play->ended |= runtime_was_interrupted();
}

// Input is passed on as it comes, not only once a picture.
static void wait_for_next_picture(Play *play) {
    static const double input_period = 0.002;
    for (double now; handle_events(play), (now = runtime_now()) < pacer_wake_time(&play->pacer);)
        runtime_sleep_until(fmin(pacer_wake_time(&play->pacer), now + input_period));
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

static bool draw_picture(Play *play, const Scene *scene, Look look, Error *error) {
    double begun = runtime_now();
    if (!play->painter.game_width) {
        window_reveal(&play->window, scene->width, scene->height, play->painter.scale);
        if (play->options->given & TAKES(FULLSCREEN))
            window_toggle_fullscreen(&play->window);
    }
    if (play->wants_screenshot && !take_screenshot(play, scene, look, error))
        return false;
    const char *saved = screenshot_poll(&play->screenshot);
    if (saved)
        say(play, saved);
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

static bool run(Play *play, Error *error) {
    set_motion(play, play->options->motion);
    show_title(play);
    bool lacks_profile = play->game.session && !play->game.profile[0];
    hud_say(&play->hud,
            lacks_profile
                ? "No profile for this game: HD art, but no smoothing   •   H lists the keys"
                : "Arrows move   •   Ctrl fires   •   R art   •   I motion   •   H all keys",
            runtime_now(), greeting_time);
    if (!runner_start(play->runner, error))
        return false;
    while (!play->ended) {
        play->pacer.period = 1.0 / window_refresh_rate(&play->window);
        wait_for_next_picture(play);
        double now = pacer_begin_picture(&play->pacer, runtime_now());
        RunnerStatus status;
        if (!runner_collect(play->runner, now, take_tick, play, &status, error))
            return false;
        play->ended |= status.ended;
        if (status.overtaxed) {
            report_note("this machine is too slow to look ahead, so motion is now extrapolated");
            say(play, "Too slow to look ahead\textrapolating instead");
            set_motion(play, MOTION_EXTRAPOLATE);
            show_title(play);
        }
        Look look = follow_crossfade(play);
        timeline_show_channels(play->timeline,
                               painter_shows_channels(&play->painter, play->options, look));
        const Scene *scene = timeline_sample(play->timeline, status.time);
        if (scene && !draw_picture(play, scene, look, error))
            return false;
    }
    return true;
}

static bool open_source(Play *play, Error *error) {
    const Options *options = play->options;
    if (options->subject && file_is_recording(options->subject)) {
        if (options->given & (TAKES_A_GAME | TAKES(RECORD)))
            return error_set(error, ERROR_USAGE,
                             "%s is a recording, and takes no options for a game",
                             options->subject);
        play->name = basename(options->subject);
        play->source = replay_open(options->subject, error);
    } else if (game_open(&play->game, options, 0, error)) {
        play->name = play->game.name;
        play->source = play->game.session;
    }
    return play->source != NULL;
}

static bool open_all(Play *play, Error *error) {
    const Options *options = play->options;
    if (!open_source(play, error) || !window_open(&play->window, options->renderer, error) ||
        !painter_open(&play->painter, play->window.context != NULL, (int)options->scale, error) ||
        !painter_add_packs(&play->painter, options,
                           play->game.session ? play->game.about : replay_about(play->source), true,
                           error) ||
        !hud_open(&play->hud, (int)options->scale, error) ||
        !(play->timeline = timeline_create(options->motion, error)) ||
        !(play->meter = meter_create(note_snap, play, error)) ||
        (options->record &&
         !(play->recorder = recorder_open(options->record, play->game.about, error))))
        return false;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        report_note("playing without game controllers: %s", SDL_GetError());
    play->sound = sound_open();
    play->painter.upload_budget = UPLOAD_BUDGET;
    play->pacer.synced = play->window.synced;
    RunnerHooks hooks = {play, read_clock, prepare_tick, play->sound ? measure_sound : NULL,
                         play->sound ? queue_sound : NULL};
    play->runner = runner_create(play->source, &hooks, error);
    return play->runner != NULL;
}

static bool finish(Play *play, Error *error) {
    uint64_t hash = 0;
    if (play->game.session && (!game_finish(&play->game, &hash, error) ||
                               (play->recorder && !recorder_finish(play->recorder, hash, error))))
        return false;
    if (!play->game.session && replay_was_cut_short(play->source))
        report_note("%s is incomplete", play->options->subject);
    if (play->options->given & TAKES(JSON))
        report_json(json_pack("{sI sI sI ss ss ss so}", "vbls", (json_int_t)play->vbl, "pictures",
                              (json_int_t)play->pacer.pictures, "skipped",
                              (json_int_t)play->pacer.skipped, "motion",
                              motion_mode_name(play->motion), "art", look_name(play->look),
                              "renderer", play->painter.uses_gl ? "gl" : "cpu", "state_hash",
                              play->game.session ? report_hash(hash) : json_null()));
    return true;
}

bool verb_play(const Options *options, Error *error) {
    Play play = {.options = options, .look = options->look};
    bool done = open_all(&play, error) && run(&play, error);
    runner_destroy(play.runner);
    done = done && finish(&play, error);
    frame_release(play.newest);
    recorder_close(play.recorder);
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
    return done;
}
