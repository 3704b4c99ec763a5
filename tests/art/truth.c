#include "art/truth.h"

#include "art/colour.h"
#include "art/outline.h"
#include "base/numbers.h"

#include <pango/pangocairo.h>

enum { WIDTH = 240, HEIGHT = 160, RAMPS = 4, STEPS = 4, SHAPES = 36 };

const char *const truth_names[TRUTH_COUNT] = {
    "flat shapes",     "2 by 2 dither", "4 by 4 dither",    "lines",
    "error diffusion", "text",          "anti-aliased text"};

static const Colour ramps[RAMPS][2] = {{0xff102050, 0xff90d0ff},
                                       {0xff183010, 0xffa0e060},
                                       {0xff401010, 0xffffb060},
                                       {0xff000000, 0xffffffff}};

// While they are drawn, red holds the ramp, and green the place on it.
static void trace_shape(cairo_t *cairo, GRand *random, int number) {
    double size = g_rand_double_range(random, 9, 34);
    cairo_save(cairo);
    cairo_translate(cairo, g_rand_int_range(random, 0, WIDTH), g_rand_int_range(random, 0, HEIGHT));
    if (number % 4 == 0) {
        cairo_rectangle(cairo, 0, 0, round(size * 1.5), round(size));
    } else {
        cairo_rotate(cairo, g_rand_double_range(random, 0, M_PI));
        cairo_scale(cairo, size, size * g_rand_double_range(random, 0.5, 1));
        for (int i = 0, sides = number % 2 ? 90 : 3 + number % 3; i < sides; i++)
            cairo_line_to(cairo, cos(2 * M_PI * i / sides), sin(2 * M_PI * i / sides));
        cairo_close_path(cairo);
    }
    cairo_restore(cairo);
}

static void draw_shapes(cairo_t *cairo, bool is_shaded) {
    GRand *random = g_rand_new_with_seed(1);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_set_line_width(cairo, 1.2);
    for (int i = 0; i <= SHAPES; i++) {
        double left, top, right, bottom,
            ramp = (double)(i % RAMPS) / (RAMPS - 1),
            level = (double)g_rand_int_range(random, 1, STEPS) / (STEPS - 1);
        if (i)
            trace_shape(cairo, random, i + i / RAMPS);
        else
            cairo_rectangle(cairo, -2, -2, WIDTH + 4, HEIGHT + 4);
        cairo_path_extents(cairo, &left, &top, &right, &bottom);
        cairo_pattern_t *fill =
            cairo_pattern_create_linear(i % 2 ? left : right, top, right, bottom);
        cairo_pattern_add_color_stop_rgb(fill, 0, ramp, is_shaded ? 1 : level, 0);
        cairo_pattern_add_color_stop_rgb(fill, 1, ramp, is_shaded ? 0.2 : level, 0);
        cairo_set_source(cairo, fill);
        cairo_fill_preserve(cairo);
        cairo_pattern_destroy(fill);
        cairo_set_source_rgba(cairo, 1, 0, 0, i % 3 == 1);
        cairo_stroke(cairo);
    }
    g_rand_free(random);
}

static void draw_text(cairo_t *cairo) {
    static const char *const fonts[] = {"DejaVu Sans", "DejaVu Sans Bold", "DejaVu Sans Mono",
                                        "DejaVu Serif"};
    PangoFontMap *map = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(map);
    // Letters then have the same places at every scale.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    PangoLayout *layout = pango_layout_new(context);
    for (int line = 0, top = 0; top < HEIGHT; line++) {
        int size = 9 + line % 5;
        cairo_set_source_rgb(cairo, 1, line % 2, 0);
        cairo_rectangle(cairo, 0, top, WIDTH, HEIGHT);
        cairo_fill(cairo);
        PangoFontDescription *font =
            pango_font_description_from_string(fonts[line % COUNT_OF(fonts)]);
        pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        pango_font_description_free(font);
        pango_layout_set_text(layout, "Score 0058 WAVE 3: a lazy fox picks my quill (x6) & jumps!",
                              -1);
        cairo_set_source_rgb(cairo, 1, 1 - line % 2, 0);
        cairo_move_to(cairo, 2, top + 1);
        pango_cairo_layout_path(cairo, layout);
        cairo_fill(cairo);
        top += size + 5;
    }
    g_object_unref(layout);
    g_object_unref(context);
    g_object_unref(map);
}

static int ramp_of(Colour drawn) {
    return (int)lround((drawn >> 16 & 0xff) / 255.0 * (RAMPS - 1));
}

static double level_of(Colour drawn) {
    return (drawn >> 8 & 0xff) / 255.0;
}

static Colour colour_of(int ramp, double level) {
    return colour_mix(ramps[ramp][0], ramps[ramp][1],
                      (uint32_t)lround(clamp(level, 0, 1) * MIX_WHOLE));
}

static double mean_level(const Bitmap *drawn, int x, int y) {
    double sum = 0;
    for (int i = 0; i < TRUTH_SCALE * TRUTH_SCALE; i++)
        sum += level_of(bitmap_row(drawn, y * TRUTH_SCALE +
                                              i / TRUTH_SCALE)[x * TRUTH_SCALE + i % TRUTH_SCALE]);
    return sum / (TRUTH_SCALE * TRUTH_SCALE);
}

static double threshold_at(TruthKind kind, int x, int y) {
    static const int order[2][2] = {{0, 2}, {3, 1}};
    int coarse = order[y % 2][x % 2], fine = order[y / 2 % 2][x / 2 % 2];
    return kind == TRUTH_CHECKS    ? (coarse + 0.5) / 4
           : kind == TRUTH_ORDERED ? (4 * coarse + fine + 0.5) / 16
           : kind == TRUTH_LINES   ? (y % 2 + 0.5) / 2
                                   : 0.5;
}

// Cairo samples a pixel's middle, as a game's artist would.
static void reduce(TruthKind kind, const Bitmap *drawn, const Bitmap *coarse, const Bitmap *art) {
    static double errors[HEIGHT + 1][WIDTH + 2];
    memset(errors, 0, sizeof errors);
    int steps = kind == TRUTH_TEXT ? 1 : STEPS - 1;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            Colour pixel = bitmap_row(coarse, y)[x];
            double level =
                       (kind >= TRUTH_TEXT ? mean_level(drawn, x, y) : level_of(pixel)) * steps +
                       errors[y][x + 1],
                   step = floor(level + 1 - threshold_at(kind, x, y));
            bitmap_row(art, y)[x] = colour_of(ramp_of(pixel), step / steps);
            double error = kind == TRUTH_DIFFUSED ? (level - step) / 16 : 0;
            errors[y][x + 2] += 7 * error;
            errors[y + 1][x] += 3 * error;
            errors[y + 1][x + 1] += 5 * error;
            errors[y + 1][x + 2] += error;
        }
    }
}

static Bitmap blank(int width, int height) {
    Bitmap bitmap = {0};
    if (!bitmap_resize(&bitmap, width, height, &(Error){0}))
        abort();
    memset(bitmap.pixels, 0, sizeof(Colour) * width * height);
    return bitmap;
}

static Bitmap draw(TruthKind kind, int scale) {
    Bitmap drawn = blank(WIDTH * scale, HEIGHT * scale);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)drawn.pixels, CAIRO_FORMAT_RGB24, drawn.width, drawn.height,
        drawn.stride * (int)sizeof(Colour));
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    if (kind >= TRUTH_TEXT)
        draw_text(cairo);
    else
        draw_shapes(cairo, kind != TRUTH_FLAT);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return drawn;
}

void truth_make(TruthKind kind, Bitmap *truth, Bitmap *art) {
    enum { FINER = 2 }; // for the truth's own smooth edges
    Bitmap drawn = draw(kind, TRUTH_SCALE), coarse = draw(kind, 1);
    *art = blank(WIDTH, HEIGHT);
    reduce(kind, &drawn, &coarse, art);
    *truth = draw(kind, FINER * TRUTH_SCALE);
    for (int i = 0; i < truth->width * truth->height; i++)
        truth->pixels[i] = colour_of(ramp_of(truth->pixels[i]), level_of(truth->pixels[i]));
    if (!bitmap_resample(truth, drawn.width, drawn.height, &(Error){0}))
        abort();
    bitmap_free(&drawn);
    bitmap_free(&coarse);
}

double truth_compare(const Bitmap *truth, const Bitmap *picture) {
    double sum = 0;
    for (int i = 0; i < truth->width * truth->height; i++)
        for (int shift = 0; shift < 24; shift += 8)
            sum += pow((double)(truth->pixels[i] >> shift & 0xff) -
                           (picture->pixels[i] >> shift & 0xff),
                       2);
    return 10 * log10(255.0 * 255 * 3 * truth->width * truth->height / sum);
}

Bitmap truth_upscale(const Bitmap *art, int scale) {
    const Image *image = image_create(IMAGE_DIRECT, art->width, art->height, art->pixels),
                *context = context_create(image, MARGIN_REPEATS_EDGE);
    const Outline *outline = outline_trace(context, NULL);
    CutMasks *masks = cut_masks_create(scale);
    Bitmap large = blank(art->width * scale, art->height * scale);
    outline_paint(outline, NULL, masks, DITHER_TONE, &large);
    free(masks);
    outline_release(outline);
    image_release(context);
    image_release(image);
    return large;
}
