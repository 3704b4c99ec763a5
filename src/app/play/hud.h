// What play writes over the game: passing messages, the list of keys, the figures.
#pragma once

#include "app/painter.h"
#include "app/panel.h"
#include "app/play/controls.h"
#include "motion/meter.h"

enum { HUD_STICKERS = 6 };

typedef struct {
    const char *mode;
    double game_interval; // seconds; 0 if unknown
    uint64_t pictures, skipped;
} HudFacts;

typedef struct {
    Lettering *lettering;
    const Image *help, *pause, *message, *figures, *notes, *alert;
    bool shows_help, shows_figures;
    double message_end, notes_end, alert_end;

    // Gathered since the figures were last written.
    double since, drawing_time, worst_drawing_time, snap_sum, worst_snap;
    uint64_t pictures_before, snaps;
} Hud;

// Close the zeroed HUD even if this fails.
bool hud_open(Hud *hud, int scale, Error *error);
// Once the size of the game is known: makes the panels that never change, to fit it.
void hud_furnish(Hud *hud, const Controls *controls, const Scene *scene, int scale);
void hud_close(Hud *hud);

void hud_say(Hud *hud, const char *text, double now, double seconds);
// What a profile prints has a place of its own, so that it hides no message.
void hud_show_notes(Hud *hud, const char *text, double now, double seconds);
// So has what went wrong.
void hud_alert(Hud *hud, const char *text, double now, double seconds);
void hud_count_snap(Hud *hud, const Snap *snap);
// Call after each picture, with the seconds that it took to make.
void hud_count_picture(Hud *hud, const HudFacts *facts, double drawing_time, double now);
void hud_stickers(const Hud *hud, bool paused, double now, Sticker stickers[HUD_STICKERS]);
