// What play writes over the game: passing messages, the list of keys, the figures.
#pragma once

#include "annotate/painter.h"
#include "annotate/panel.h"
#include "motion/meter.h"
#include "window/controls.h"

// Passing text has three places, so that neither what a profile prints nor what went wrong hides a
// message.
typedef enum { HUD_MESSAGE, HUD_NOTES, HUD_ALERT, HUD_PLACES } HudPlace;

enum { HUD_STICKERS = HUD_PLACES + 3 };

typedef struct {
    const char *mode;
    double game_interval; // seconds; 0 if unknown
    uint64_t pictures, skipped;
} HudFacts;

typedef struct {
    Lettering *lettering;
    const Image *help, *pause, *figures, *texts[HUD_PLACES];
    bool shows_help, shows_figures;
    double ends[HUD_PLACES];

    // Gathered since the figures were last written.
    double since, drawing_time, worst_drawing_time, snap_sum, worst_snap;
    uint64_t pictures_before, snaps;
} Hud;

// Close the zeroed HUD even if this fails.
bool hud_open(Hud *hud, int scale, Error *error);
// Once the size of the game is known: makes the panels that change only with the keys.
void hud_furnish(Hud *hud, const Controls *controls, const Scene *scene, int scale);
void hud_close(Hud *hud);

void hud_say(Hud *hud, HudPlace place, const char *text, double now, double seconds);
void hud_count_snap(Hud *hud, const Snap *snap);
// Call after each picture, with the seconds that it took to make.
void hud_count_picture(Hud *hud, const HudFacts *facts, double drawing_time, double now);
void hud_stickers(const Hud *hud, bool paused, double now, Sticker stickers[HUD_STICKERS]);
