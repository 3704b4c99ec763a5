#include "ui/canvas.h"

#include "base/key_map.h"
#include "stream/scene.h"

#include <pango/pangocairo.h>

// Fontconfig finds another for any letter that these lack.
#define FONTS "Inter, Sans"

// A picture at the size at which it was last drawn.
typedef struct {
    cairo_surface_t *surface;
    bool is_in_use;
} Scaled;

struct Canvas {
    PangoFontMap *fonts;
    PangoContext *context;
    PangoLayout *layout;
    cairo_t *cairo;
    double scale;
    KeyMap pictures;
};

Canvas *canvas_create(void) {
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->fonts = pango_cairo_font_map_new();
    canvas->context = pango_font_map_create_context(canvas->fonts);
    // Text then takes the same room at every scale.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(canvas->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(canvas->context, false);
    canvas->layout = pango_layout_new(canvas->context);
    pango_layout_set_ellipsize(canvas->layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_wrap(canvas->layout, PANGO_WRAP_WORD_CHAR);
    // Or a name that is written from the right would leave its column.
    pango_layout_set_auto_dir(canvas->layout, false);
    return canvas;
}

static bool drop_if_unused(void *value, void *context) {
    (void)context;
    Scaled *scaled = value;
    if (scaled->is_in_use)
        return false;
    cairo_surface_destroy(scaled->surface);
    g_free(scaled);
    return true;
}

static void mark_pictures_unused(Canvas *canvas) {
    for (size_t i = 0; i < canvas->pictures.capacity; i++)
        if (canvas->pictures.slots[i].key)
            ((Scaled *)canvas->pictures.slots[i].value)->is_in_use = false;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas)
        return;
    mark_pictures_unused(canvas);
    key_map_sweep(&canvas->pictures, drop_if_unused, NULL);
    key_map_free(&canvas->pictures);
    g_object_unref(canvas->layout);
    g_object_unref(canvas->context);
    g_object_unref(canvas->fonts);
    g_free(canvas);
}

static cairo_surface_t *surface_over(const Colour *pixels, int width, int height, int stride) {
    return cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24, width,
                                               height, stride * (int)sizeof(Colour));
}

void canvas_begin(Canvas *canvas, const Bitmap *target, double scale) {
    cairo_surface_t *surface =
        surface_over(target->pixels, target->width, target->height, target->stride);
    canvas->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(canvas->cairo, canvas->scale = scale, scale);
    pango_cairo_update_context(canvas->cairo, canvas->context);
    mark_pictures_unused(canvas);
}

void canvas_end(Canvas *canvas) {
    cairo_destroy(canvas->cairo);
    canvas->cairo = NULL;
    key_map_sweep(&canvas->pictures, drop_if_unused, NULL);
}

static double snap(const Canvas *canvas, double points) {
    return round(points * canvas->scale) / canvas->scale;
}

// Its edges are on whole pixels.
static void trace(const Canvas *canvas, Rect rect, double radius) {
    double left = snap(canvas, rect.x), top = snap(canvas, rect.y),
           right = snap(canvas, rect.x + rect.width), bottom = snap(canvas, rect.y + rect.height);
    if (!radius) {
        cairo_rectangle(canvas->cairo, left, top, right - left, bottom - top);
        return;
    }
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, right - radius, top + radius, radius, -M_PI_2, 0);
    cairo_arc(canvas->cairo, right - radius, bottom - radius, radius, 0, M_PI_2);
    cairo_arc(canvas->cairo, left + radius, bottom - radius, radius, M_PI_2, M_PI);
    cairo_arc(canvas->cairo, left + radius, top + radius, radius, M_PI, 3 * M_PI_2);
    cairo_close_path(canvas->cairo);
}

void canvas_clip(Canvas *canvas, const Rect *rect) {
    cairo_reset_clip(canvas->cairo);
    if (!rect)
        return;
    trace(canvas, *rect, 0);
    cairo_clip(canvas->cairo);
}

static void set_colour(const Canvas *canvas, Colour colour) {
    cairo_set_source_rgba(canvas->cairo, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0,
                          (colour >> 24) / 255.0);
}

void canvas_fill(Canvas *canvas, Rect rect, double radius, Colour colour) {
    trace(canvas, rect, radius);
    set_colour(canvas, colour);
    cairo_fill(canvas->cairo);
}

static void stroke(const Canvas *canvas, double width, Colour colour) {
    set_colour(canvas, colour);
    cairo_set_line_width(canvas->cairo, width);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(canvas->cairo);
}

void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Colour colour) {
    trace(canvas, rect, radius);
    stroke(canvas, width, colour);
}

void canvas_chevron(Canvas *canvas, double x, double y, int direction, Colour colour) {
    cairo_move_to(canvas->cairo, x - 3 * direction, y - 6);
    cairo_line_to(canvas->cairo, x + 3 * direction, y);
    cairo_line_to(canvas->cairo, x - 3 * direction, y + 6);
    stroke(canvas, 2, colour);
}

Rect canvas_measure(Canvas *canvas, double width, const char *text, TextStyle style) {
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER,
                                                PANGO_ALIGN_RIGHT};
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, FONTS);
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_font_description_set_weight(font,
                                      style.is_bold ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(canvas->layout, font);
    pango_font_description_free(font);
    pango_layout_set_alignment(canvas->layout, alignments[style.align]);
    pango_layout_set_width(canvas->layout, pango_units_from_double(fmax(width, 1)));
    pango_layout_set_height(canvas->layout, style.lines ? -style.lines : -1);
    pango_layout_set_single_paragraph_mode(canvas->layout, true);
    pango_layout_set_line_spacing(canvas->layout, style.lines ? 1.2f : 0);
    pango_layout_set_text(canvas->layout, text ? text : "", -1);
    PangoRectangle size;
    pango_layout_get_extents(canvas->layout, NULL, &size);
    return (Rect){0, 0, pango_units_to_double(size.width), pango_units_to_double(size.height)};
}

void canvas_text(Canvas *canvas, Rect rect, const char *text, TextStyle style) {
    static const double capital_height = 0.73; // of the size
    canvas_measure(canvas, rect.width, text, style);
    // By its baseline, since a letter from another font makes a line taller.
    double baseline = style.lines ? rect.y + style.size
                                  : rect.y + (rect.height + style.size * capital_height) / 2;
    cairo_move_to(canvas->cairo, rect.x,
                  snap(canvas, baseline) -
                      pango_units_to_double(pango_layout_get_baseline(canvas->layout)));
    set_colour(canvas, style.colour);
    pango_cairo_show_layout(canvas->cairo, canvas->layout);
    cairo_new_path(canvas->cairo);
}

static Rect centre_picture(Picture picture, Rect room, double (*choose)(double, double)) {
    double width = shown_width(picture.image->width, picture.pixel_shape),
           height = picture.image->height, zoom = choose(room.width / width, room.height / height);
    return (Rect){room.x + (room.width - width * zoom) / 2,
                  room.y + (room.height - height * zoom) / 2, width * zoom, height * zoom};
}

Rect picture_fit(Picture picture, Rect room) {
    return centre_picture(picture, room, fmin);
}

// Takes `from` over.
static cairo_surface_t *resize(cairo_surface_t *from, int width, int height,
                               cairo_filter_t filter) {
    cairo_surface_t *to = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(to);
    cairo_scale(cairo, (double)width / cairo_image_surface_get_width(from),
                (double)height / cairo_image_surface_get_height(from));
    cairo_set_source_surface(cairo, from, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), filter);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(from);
    return to;
}

// Pixel art is first enlarged by a whole number, so that its pixels stay sharp and of one size.
static cairo_surface_t *scale_picture(Picture picture, int width, int height) {
    const Image *image = picture.image;
    cairo_surface_t *surface =
        surface_over(image_colours(image), image->width, image->height, image->width);
    if (!picture.is_smooth && height > image->height)
        surface = resize(surface, (width + image->width - 1) / image->width * image->width,
                         (height + image->height - 1) / image->height * image->height,
                         CAIRO_FILTER_NEAREST);
    return resize(surface, width, height,
                  3 * height < 2 * image->height ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
}

void canvas_picture(Canvas *canvas, Rect rect, double radius, Picture picture) {
    Rect whole = centre_picture(picture, rect, fmax);
    // One more, since its edges may be rounded either way as it scrolls.
    int width = (int)(whole.width * canvas->scale) + 1,
        height = (int)(whole.height * canvas->scale) + 1;
    uint64_t key = (picture.image->key ^ (uint64_t)width << 32 ^ (uint64_t)height << 8) | 1;
    Scaled *scaled = key_map_get(&canvas->pictures, key);
    if (!scaled) {
        scaled = g_new0(Scaled, 1);
        if (!key_map_put(&canvas->pictures, key, scaled)) {
            g_free(scaled);
            return;
        }
        scaled->surface = scale_picture(picture, width, height);
    }
    scaled->is_in_use = true;
    trace(canvas, rect, radius);
    cairo_save(canvas->cairo);
    cairo_identity_matrix(canvas->cairo);
    cairo_set_source_surface(canvas->cairo, scaled->surface, round(whole.x * canvas->scale),
                             round(whole.y * canvas->scale));
    cairo_fill(canvas->cairo);
    cairo_restore(canvas->cairo);
}
