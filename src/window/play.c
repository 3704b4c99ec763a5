#include "window/app.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "game/states.h"
#include "window/key_list.h"

#include <sys/stat.h>

static const double greeting_time = 6; // seconds

static bool is_in_front(const Play *play) {
    return !menu_is_open(&play->app->menu) && !play->app->wants_end && !play->app->wants_library;
}

// After a seek, further keys wait until it is known where that led.
static void handle_input(Play *play) {
    while (!play->seek && is_in_front(play) && app_take_input(play->app))
        continue;
    const Frame *shown = presenter_frame(&play->painter->presenter);
    float zoom = shown ? window_zoom(&play->app->window,
                                     shown_width(shown->scene.width, shown->scene.pixel_shape),
                                     shown->scene.height)
                       : 1;
    Input motion = controls_take_motion(play->controls, zoom * 100 / (float)play->mouse_speed);
    if (!play->paused && (motion.mouse_x || motion.mouse_y))
        play_send(play, (GameCommand){GAME_PRESS, motion});
}

// Input is passed on as it comes, not only once a picture.
static void wait_for_next_picture(Play *play) {
    static const double input_period = 0.002, resting_period = 0.025;
    if (play->is_resting) {
        clock_sleep_until(clock_now() + resting_period);
        pacer_resume(&play->pacer, clock_now());
    }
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
    const Bitmap *picture = painter_read(play->painter, scene, error);
    if (picture)
        screenshot_begin(&play->app->screenshot, picture, scene->pixel_shape);
    return picture != NULL;
}

// With the first picture, whose size the panels follow, and a new window too.
static void furnish(Play *play, const Scene *scene) {
    App *app = play->app;
    const WindowConfig *config = app->config;
    int scale = config->picture.view.scale;
    bool is_first = !play->hud.pause;
    if (!app->window.is_revealed) {
        window_reveal(&app->window, scene, scale);
        window_set_fullscreen(&app->window,
                              preference_get(&app->preferences, NULL, PREFER_FULLSCREEN));
    }
    SDL_ShowCursor(play->paused || !window_is_fullscreen(&app->window));
    hud_furnish(&play->hud, play->controls, scene, scale);
    play->is_furnished = true;
    Phrase greeting =
        config->is_for_probe
            ? key_probe_greeting(play->controls)
            : key_greeting(play->controls, config->has_pilot && play->launch->wish.first);
    if (is_first && !play->hud.texts[HUD_MESSAGE])
        hud_say(&play->hud, HUD_MESSAGE, greeting.text, clock_now(), greeting_time);
}

// Whole scaling and a screen need a canvas that is not stretched at all, and original pixels one
// that is stretched so little that they stay sharp. Otherwise it is 0, for the usual one.
static int choose_canvas_scale(const Play *play, const Scene *scene) {
    enum { SHARP_ENOUGH = 6 };
    const ViewOptions *view = &play->painter->presenter.view;
    const Style *style = &view->style;
    Point room = window_size(&play->app->window);
    int whole =
        clamp_int(room.y / scene->height, 1,
                  min_int(RENDER_MAX_SCALE, IMAGE_MAX_SIDE / max_int(scene->width, scene->height)));
    while (whole > 1 && shown_width(scene->width * whole,
                                    style_pixel_shape(style, scene->pixel_shape, whole)) > room.x)
        whole--;
    if (style->scaling == SCALING_WHOLE || (style->screen && play->look != LOOK_EMULATOR))
        return whole;
    return play->look == LOOK_HD || whole <= view->scale
               ? 0
               : max_int(min_int(whole, SHARP_ENOUGH), view->scale);
}

static bool draw_picture(Play *play, const Scene *scene, Error *error) {
    const Presenter *presenter = &play->painter->presenter;
    double begun = clock_now();
    if (!play->is_furnished)
        furnish(play, scene);
    play->painter->canvas_scale = choose_canvas_scale(play, scene);
    play_show_alert(play);
    if (play->wants_screenshot && !take_screenshot(play, scene, error))
        return false;
    Sticker stickers[HUD_STICKERS];
    hud_stickers(&play->hud, play->paused, begun, stickers);
    // While a game runs, a synced display's swaps keep the beat.
    play->painter->options.skips_same = play->paused || !play->pacer.synced;
    play->painter->options.is_direct = true;
    if (!painter_draw(play->painter, scene, stickers, HUD_STICKERS, error))
        return false;
    Window *window = &play->app->window;
    bool is_current = window_is_current(window, play->painter->renderer);
    if (!is_current && !window_fill(window, play->painter->renderer, error))
        return false;
    HudFacts facts = {motion_mode_names[presenter->view.motion],
                      timeline_interval(presenter->timeline), play->pacer.pictures,
                      play->pacer.skipped};
    hud_count_picture(&play->hud, &facts, clock_now() - begun, begun);
    play->is_resting = is_current && play->paused;
    if (!is_current)
        window_show(window);
    return true;
}

static const Scene *sample(Play *play) {
    play_follow_crossfade(play);
    return presenter_sample(&play->painter->presenter, play->time);
}

bool play_turn(Play *play, Error *error) {
    play->pacer.period = 1.0 / window_refresh_rate(&play->app->window);
    wait_for_next_picture(play);
    if (!is_in_front(play))
        return true;
    play_follow_picker(play);
    if (!runner_collect(play->game->runner, pacer_begin_picture(&play->pacer, clock_now()),
                        &play->time, play_take_event, play, error))
        return false;
    const Scene *scene = sample(play);
    return !scene || draw_picture(play, scene, error);
}

bool play_listen(Play *play, Error *error) {
    return runner_collect(play->game->runner, clock_now(), &play->time, play_take_event, play,
                          error);
}

const Image *play_picture(Play *play, float *pixel_shape) {
    const Scene *scene = sample(play);
    const Bitmap *canvas = scene ? painter_read(play->painter, scene, &(Error){0}) : NULL;
    Bitmap copy = {0};
    const Image *image = canvas && bitmap_duplicate(&copy, canvas, &(Error){0})
                             ? image_create(IMAGE_DIRECT, copy.width, copy.height, copy.pixels)
                             : NULL;
    *pixel_shape = scene ? scene->pixel_shape : 0;
    bitmap_free(&copy);
    return image;
}

void play_set_covered(Play *play, bool is_covered) {
    play_follow_held_actions(play);
    play_send(play, (GameCommand){GAME_HOLD, play->held = (Input){0}});
    // Whoever leaves the menu wants to play.
    play->paused = false;
    play_send(play, (GameCommand){GAME_PAUSE, .on = is_covered});
    pacer_resume(&play->pacer, clock_now());
    play->is_furnished = false;
    if (play->controls->has_mouse)
        SDL_SetRelativeMouseMode(!is_covered);
}

void play_follow_style(Play *play) {
    int values[PREFERENCE_COUNT];
    for (Preference preference = PREFER_DITHER; preference < PREFERENCE_COUNT; preference++)
        values[preference] =
            preference_get(&play->app->preferences, app_game_key(play->app), preference);
    Style style = {
        values[PREFER_DITHER],  values[PREFER_PALETTE],
        values[PREFER_COLOURS], values[PREFER_FLICKER],
        values[PREFER_PLACES],  values[PREFER_SCALING],
        values[PREFER_SCREEN],  display_named(json_text_at(play->game->about, "display"))};
    presenter_set_style(&play->painter->presenter,
                        style_at_its_best(style, play_list_packs(play).count));
}

void play_follow_preference(Play *play, int preference) {
    int value = preference_get(&play->app->preferences, app_game_key(play->app), preference);
    if (preference == PREFER_ART)
        play->look = value;
    else if (preference == PREFER_MOTION)
        play_set_motion(play, value);
    else if (preference == PREFER_VOLUME)
        play->app->sound.volume = value;
    else if (preference == PREFER_MOUSE_SPEED)
        play->mouse_speed = value;
    else if (preference >= PREFER_DITHER)
        play_follow_style(play);
}

void play_follow_keys(Play *play) {
    play->controls->bindings =
        preferences_keys(&play->app->preferences, app_game_key(play->app),
                         context_of(play->game->controls), play->game->reads_keyboard);
}

// So that loading brings back what was saved last, even on another day.
static int newest_slot(const char *first) {
    int newest = 0;
    double latest = 0;
    for (int slot = 0; *first && slot < PLAYER_SLOTS; slot++) {
        char path[PATH_MAX];
        struct stat status;
        if (!slot_path(path, first, slot, &(Error){0}) || stat(path, &status) != 0)
            continue;
        double date = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9;
        newest = date > latest ? slot : newest;
        latest = fmax(latest, date);
    }
    return newest;
}

Play *play_create(App *app, Launch *launch) {
    Play *play = g_new(Play, 1);
    const LiveFacts *game = live_facts(launch->live);
    const Listener *listener = app->report->listener;
    *play = (Play){app,
                   launch,
                   game,
                   listener,
                   &app->painter,
                   &app->controls,
                   .log.listener = listener,
                   .pacer.synced = app->window.synced,
                   .slot = newest_slot(game->first_slot)};
    app->controls = (Controls){.pads = game->pads,
                               .prefers_pad = app->controls.prefers_pad,
                               .controllers = app->controls.controllers};
    return play;
}

bool play_start(Play *play, Error *error) {
    App *app = play->app;
    const WindowConfig *config = app->config;
    if (!painter_restart(play->painter, config->picture.view, error) ||
        !play_open_packs(play, error) || !hud_open(&play->hud, config->picture.view.scale, error))
        return false;
    for (Preference preference = 0; preference < PREFERENCE_COUNT; preference++)
        play_follow_preference(play, preference);
    play_follow_keys(play);
    // No menu is going to show them.
    if (!menu_is_open(&app->menu) && app->menu.complaints.text[0]) {
        runner_post(play->game->runner, EVENT_ALERT, 0, app->menu.complaints.text);
        app->menu.complaints.text[0] = 0;
    }
    // A controller does not count as a sign of life to the desktop.
    SDL_DisableScreenSaver();
    return live_start(play->launch->live, &play->painter->presenter,
                      app->is_heard ? &app->sound.speaker : NULL,
                      play->launch->wish.first ? config->record : NULL, error);
}

// A video may have been asked for, or an alert given, since the last picture.
static bool take_last_word(void *play, const GameEvent *event, Error *error) {
    return (event->kind != EVENT_CLIP && event->kind != EVENT_ALERT) ||
           play_take_event(play, event, error);
}

bool play_finish(Play *play, Report *report, Error *error) {
    uint64_t hash;
    live_stop(play->launch->live);
    if (play->painter->presenter.packs)
        pack_set_explain_silence(play->painter->presenter.packs, play->listener);
    bool done = live_finish(play->launch->live, &hash, error);
    runner_collect(play->game->runner, clock_now(), &(double){0}, take_last_word, play,
                   &(Error){0});
    json_decref(report->json);
    report->json =
        json_pack("{sI sI sI sI ss ss ss so so*}", "vbls", (json_int_t)play->vbl, "frame",
                  (json_int_t)play->step, "pictures", (json_int_t)play->pacer.pictures, "skipped",
                  (json_int_t)play->pacer.skipped, "motion",
                  motion_mode_names[play->painter->presenter.view.motion], "art",
                  look_names[play->look], "renderer", renderer_name(play->painter->renderer),
                  "state_hash", play->game->controls ? json_of_hash(hash) : json_null(), "error",
                  done ? NULL : json_of_text(error->message));
    return done;
}

void play_close(Play *play) {
    if (!play)
        return;
    play_close_picker(play);
    // The game's thread uses the presenter.
    live_stop(play->launch->live);
    meter_destroy(play->painter->presenter.meter);
    presenter_close(&play->painter->presenter);
    launch_close(play->launch);
    play_free_packs(play);
    hud_close(&play->hud);
    json_decref(play->machine);
    SDL_SetRelativeMouseMode(play->controls->has_mouse = false);
    g_free(play);
}
