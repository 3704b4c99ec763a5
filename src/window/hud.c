#include "window/hud.h"

#include "window/key_list.h"

#include <inttypes.h>
#include <math.h>

static const double figures_period = 0.5, fade_time = 0.3; // seconds

bool hud_open(Hud *hud, int scale, Error *error) {
    return (hud->lettering = lettering_open(scale, error)) != NULL;
}

void hud_furnish(Hud *hud, const Controls *controls, const Scene *scene, int scale) {
    lettering_confine(hud->lettering, (scene->width - 2 * STICKER_MARGIN) * scale,
                      (scene->height - 2 * STICKER_MARGIN) * scale);
    image_release(hud->help);
    image_release(hud->pause);
    char *list = key_list(controls);
    hud->help = list ? panel_create(hud->lettering, list) : NULL;
    free(list);
    hud->pause = panel_create(
        hud->lettering,
        phrase_of("Paused\t%s", key_hint(controls, ACTION_PAUSE, "goes on").text).text);
}

void hud_close(Hud *hud) {
    image_release(hud->help);
    image_release(hud->pause);
    image_release(hud->figures);
    for (int place = 0; place < HUD_PLACES; place++)
        image_release(hud->texts[place]);
    lettering_close(hud->lettering);
}

void hud_say(Hud *hud, HudPlace place, const char *text, double now, double seconds) {
    image_release(hud->texts[place]);
    hud->texts[place] = panel_create(hud->lettering, text);
    hud->ends[place] = now + seconds;
}

void hud_count_snap(Hud *hud, const Snap *snap) {
    hud->snaps++;
    hud->snap_sum += snap->distance;
    hud->worst_snap = fmax(hud->worst_snap, snap->distance);
}

static void write_figures(Hud *hud, const HudFacts *facts, double now) {
    double pictures = (double)(facts->pictures - hud->pictures_before);
    char text[512];
    snprintf(text, sizeof text,
             "Motion\t%s\nGame\t%.1f frames a second\nDisplay\t%.1f pictures a second\n"
             "Frame time\t%.1f ms, worst %.1f\nSnap\t%.2f px, worst %.1f\nSkipped\t%" PRIu64
             " pictures",
             facts->mode, facts->game_interval > 0 ? 1 / facts->game_interval : 0,
             pictures / (now - hud->since), hud->drawing_time / pictures * 1000,
             hud->worst_drawing_time * 1000, hud->snaps ? hud->snap_sum / (double)hud->snaps : 0,
             hud->worst_snap, facts->skipped);
    hud->figures = panel_create(hud->lettering, text);
}

void hud_count_picture(Hud *hud, const HudFacts *facts, double drawing_time, double now) {
    hud->drawing_time += drawing_time;
    hud->worst_drawing_time = fmax(hud->worst_drawing_time, drawing_time);
    if (now - hud->since < figures_period)
        return;
    image_release(hud->figures);
    hud->figures = NULL;
    if (hud->shows_figures)
        write_figures(hud, facts, now);
    hud->since = now;
    hud->pictures_before = facts->pictures;
    hud->drawing_time = hud->worst_drawing_time = hud->snap_sum = hud->worst_snap = 0;
    hud->snaps = 0;
}

void hud_stickers(const Hud *hud, bool paused, double now, Sticker stickers[HUD_STICKERS]) {
    static const Vec2 places[HUD_PLACES] = {{0.5f, 0.93f}, {0, 0.65f}, {0.5f, 0}};
    stickers[0] = (Sticker){hud->figures, {0, 0}, hud->shows_figures};
    stickers[1] = (Sticker){hud->pause, {1, 0}, paused};
    for (int i = 0; i < HUD_PLACES; i++)
        stickers[2 + i] =
            (Sticker){hud->texts[i], places[i], (float)((hud->ends[i] - now) / fade_time)};
    // It would show through the list of keys.
    if (hud->shows_help)
        stickers[2 + HUD_MESSAGE].image = NULL;
    stickers[2 + HUD_PLACES] = (Sticker){hud->help, {0.5f, 0.5f}, hud->shows_help};
}
