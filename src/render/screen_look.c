#include "render/screen_look.h"

#include "base/numbers.h"

enum { GRILLE = 3, SAMPLES = 8 }; // the latter to integrate one canvas pixel

static const double gamma_of_display = 2.2;
// A beam's width, in lines, for black and for white. Bright ones run together.
static const double narrowest_beam = 0.2, widest_beam = 0.36;
// What a stripe lets through of the other two colours.
static const double grille_leak = 0.68, stripe_leak = 0.6;
static const double gap_width = 0.16, gap_strength = 0.62; // of a cell; of its light

// The light that is lost between lines and stripes is made up for, as far as white allows.
static double soft_limit(double light) {
    static const double knee = 0.8;
    return light < knee ? light : knee + (1 - knee) * tanh((light - knee) / (1 - knee));
}

// With a mean of 1 over a line. `place` is from 0 to 1.
static double beam_at(double place, double light) {
    double width = narrowest_beam + (widest_beam - narrowest_beam) * sqrt(light), sum = 0;
    for (int line = -1; line <= 1; line++)
        sum += exp(-pow((place - 0.5 - line) / width, 2) / 2);
    return sum / (width * sqrt(2 * M_PI));
}

static double crt_light(double light, int channel, int x, int y, int scale) {
    double beam = 0;
    // The dark between two lines falls on the last row, and not between two.
    for (int i = 0; i < SAMPLES; i++)
        beam += beam_at(fmod((y + 0.5 + (i + 0.5) / SAMPLES) / scale, 1), light) / SAMPLES;
    double grille =
        scale < GRILLE ? 1 : (x == channel ? 1 : grille_leak) * GRILLE / (1 + 2 * grille_leak);
    return soft_limit(light * beam * grille);
}

// How much of a canvas pixel lies between two places in a cell.
static double share_within(int pixel, int scale, double from, double to) {
    return clamp(fmin(pixel + 1, to * scale) - fmax(pixel, from * scale), 0, 1);
}

static double lcd_light(double light, int channel, int x, int y, int scale, Colour gap) {
    double open = 1 - gap_width,
           covered = 1 - share_within(x, scale, 0, open) * share_within(y, scale, 0, open);
    if (gap) {
        double level = pow(light, 1 / gamma_of_display),
               behind = (gap >> (16 - 8 * channel) & 0xff) / 255.0;
        return pow(level + (behind - level) * covered * gap_strength, gamma_of_display);
    }
    double own = share_within(x, scale, open * channel / 3, open * (channel + 1) / 3),
           stripe = (stripe_leak + (1 - stripe_leak) * own) * 3 / (1 + 2 * stripe_leak);
    return soft_limit(light * stripe * (1 - covered * gap_strength) /
                      (1 - gap_width * gap_strength * 2));
}

static Colour colour_at(const ScreenTable *table, int level, int x, int y) {
    Colour colour = 0xff;
    double light = pow(level / 255.0, gamma_of_display);
    for (int channel = 0; channel < 3; channel++) {
        double shown = table->look.kind == SCREEN_CRT
                           ? crt_light(light, channel, x, y, table->scale)
                           : lcd_light(light, channel, x, y, table->scale, table->look.gap);
        colour = colour << 8 | (Colour)lround(255 * pow(shown, 1 / gamma_of_display));
    }
    return colour;
}

bool screen_table_set(ScreenTable *table, ScreenLook look, int scale) {
    // A canvas of the game's own size has no room for any structure.
    look.kind = scale > 1 ? look.kind : SCREEN_PLAIN;
    if (look.kind == table->look.kind && look.gap == table->look.gap && scale == table->scale)
        return true;
    *table = (ScreenTable){look,
                           scale,
                           look.kind == SCREEN_CRT ? GRILLE : scale,
                           scale,
                           {table->colours.bytes, 0, table->colours.capacity},
                           table->version + 1};
    int count = look.kind ? table->width * table->height * SCREEN_LEVELS : 0;
    Colour *colours = count ? buffer_extend(&table->colours, sizeof(Colour) * count) : NULL;
    for (int i = 0; colours && i < count; i++)
        colours[i] = colour_at(table, i % SCREEN_LEVELS, i / SCREEN_LEVELS % table->width,
                               i / SCREEN_LEVELS / table->width);
    table->look.kind = colours ? look.kind : SCREEN_PLAIN;
    return colours || !count;
}

void screen_table_apply(const ScreenTable *table, const Colour *from, Colour *to, int width,
                        int y) {
    for (int column = 0; column < table->width; column++) {
        const Colour *levels =
            BUFFER_ITEMS(table->colours, Colour) +
            (ptrdiff_t)(y % table->height * table->width + column) * SCREEN_LEVELS;
        for (int x = column; x < width; x += table->width)
            to[x] = (levels[from[x] >> 16 & 0xff] & 0xffff0000) |
                    (levels[from[x] >> 8 & 0xff] & 0xff00) | (levels[from[x] & 0xff] & 0xff);
    }
}
