#include "annotate/panel.h"

#include "base/folders.h"
#include "base/numbers.h"
#include "base/phrase.h"

#include <SDL_ttf.h>

enum { MOST_LINES = 64, LONGEST_TEXT = 8192, COLUMNS = 3, SMALLEST_TYPE = 9 };

static const Colour plate_colour = 0xe00e1118;
static const SDL_Color column_colours[COLUMNS] = {
    {255, 200, 110, 255}, {235, 238, 245, 255}, {140, 200, 255, 255}};

struct Lettering {
    TTF_Font *font;
    int size;
    int room_width, room_height;
};

typedef struct {
    const char *cells[COLUMNS];
} Line;

// In pixels.
typedef struct {
    int letter_height, spacing, padding;
    int lefts[COLUMNS], width, height;
} Layout;

Lettering *lettering_open(int scale, Error *error) {
    char path[PATH_MAX];
    if (!own_path(path, "font.ttf", error))
        return NULL;
    Lettering *lettering = allocate(sizeof *lettering, error);
    if (!lettering)
        return NULL;
    *lettering =
        (Lettering){NULL, max_int(scale * 5, SMALLEST_TYPE), IMAGE_MAX_SIDE, IMAGE_MAX_SIDE};
    lettering->font = TTF_Init() == 0 ? TTF_OpenFont(path, lettering->size) : NULL;
    if (lettering->font)
        return lettering;
    error_set(error, ERROR_MISSING, "cannot load the font %s: %s", path, TTF_GetError());
    lettering_close(lettering);
    return NULL;
}

void lettering_close(Lettering *lettering) {
    if (!lettering)
        return;
    TTF_CloseFont(lettering->font);
    TTF_Quit();
    free(lettering);
}

void lettering_confine(Lettering *lettering, int width, int height) {
    lettering->room_width = width;
    lettering->room_height = height;
}

static int split_lines(char *text, Line lines[MOST_LINES]) {
    int count = 0;
    for (char *line; count < MOST_LINES && (line = strsep(&text, "\n"));) {
        const char *first = strsep(&line, "\t");
        const char *second = strsep(&line, "\t");
        lines[count++] =
            second ? (Line){{first, second, line ? line : ""}} : (Line){{"", first, ""}};
    }
    return count;
}

static int width_of(TTF_Font *font, const char *text) {
    int width = 0;
    TTF_SizeUTF8(font, text, &width, NULL);
    return width;
}

static void paint_plate(SDL_Surface *plate, float radius) {
    Colour *pixel = plate->pixels;
    for (int y = 0; y < plate->h; y++) {
        for (int x = 0; x < plate->w; x++, pixel++) {
            float out_x = fmaxf(radius - min_int(x, plate->w - 1 - x) - 0.5f, 0);
            float out_y = fmaxf(radius - min_int(y, plate->h - 1 - y) - 0.5f, 0);
            double cover = out_x && out_y ? clamp(radius + 0.5 - hypotf(out_x, out_y), 0, 1) : 1;
            *pixel = cover == 1 ? plate_colour : 0;
            for (int shift = 0; cover < 1 && shift < 32; shift += 8)
                *pixel |= (Colour)((plate_colour >> shift & 0xff) * cover) << shift;
        }
    }
}

// SDL's blend of straight alpha onto a premultiplied plate leaves it premultiplied.
static void paint_text(SDL_Surface *plate, TTF_Font *font, const char *text, SDL_Color colour,
                       int x, int y) {
    SDL_Surface *letters = *text ? TTF_RenderUTF8_Blended(font, text, colour) : NULL;
    if (letters)
        SDL_BlitSurface(letters, NULL, plate, &(SDL_Rect){x, y, 0, 0});
    SDL_FreeSurface(letters);
}

static Layout lay_out(TTF_Font *font, const Line *lines, int count) {
    int letter_height = TTF_FontHeight(font);
    Layout layout = {letter_height, letter_height * 5 / 4, letter_height * 2 / 3};
    int left = layout.padding;
    for (int column = 0; column < COLUMNS; column++) {
        int widest = 0;
        for (int i = 0; i < count; i++)
            widest = max_int(widest, width_of(font, lines[i].cells[column]));
        layout.lefts[column] = left;
        left += widest ? widest + letter_height : 0;
    }
    layout.width = max_int(left - letter_height, layout.padding) + layout.padding;
    layout.height = (count - 1) * layout.spacing + letter_height + layout.padding;
    return layout;
}

// Leaves the font at the size that it chose.
static Layout lay_out_to_fit(const Lettering *lettering, const Line *lines, int count) {
    for (int size = lettering->size;;) {
        Layout layout = lay_out(lettering->font, lines, count);
        double share = fmin((double)lettering->room_width / layout.width,
                            (double)lettering->room_height / layout.height);
        if (share >= 1 || size == SMALLEST_TYPE)
            return layout;
        size = max_int((int)(size * share), SMALLEST_TYPE);
        TTF_SetFontSize(lettering->font, size);
    }
}

const Image *panel_create(Lettering *lettering, const char *text) {
    TTF_Font *font = lettering->font;
    char copy[LONGEST_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    Line lines[MOST_LINES];
    int count = split_lines(copy, lines), usual_height = TTF_FontHeight(font);
    Layout layout = lay_out_to_fit(lettering, lines, count);
    SDL_Surface *plate = SDL_CreateRGBSurfaceWithFormat(
        0, min_int(layout.width, IMAGE_MAX_SIDE), layout.height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (plate)
        paint_plate(plate, (float)layout.letter_height / 3);
    for (int i = 0; plate && i < count; i++)
        for (int column = 0; column < COLUMNS; column++)
            paint_text(plate, font, lines[i].cells[column], column_colours[column],
                       layout.lefts[column], layout.padding / 2 + i * layout.spacing);
    // Setting a size empties the cache of letters.
    if (layout.letter_height != usual_height)
        TTF_SetFontSize(font, lettering->size);
    if (!plate)
        return NULL;
    const Image *image = image_create(IMAGE_DIRECT, plate->w, plate->h, plate->pixels);
    SDL_FreeSurface(plate);
    return image;
}

void panel_add_lines(PanelText *panel, const char *text, int letters) {
    size_t size = strlen(panel->text);
    while (*text && size < sizeof panel->text) {
        size_t length = strcspn(text, "\n");
        if (length > (size_t)letters) {
            const char *space = memrchr(text, ' ', letters);
            length = space ? (size_t)(space - text) : (size_t)letters;
        }
        Phrase line = phrase_of("%.*s", (int)length, text);
        for (char *tab = line.text; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        size += (size_t)snprintf(panel->text + size, sizeof panel->text - size, "%s\t%s",
                                 strchr(panel->text, '\t') ? "\n" : "", line.text);
        text += length + strspn(text + length, " \n\t");
    }
}
