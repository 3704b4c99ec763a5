#include "app/panel.h"

#include "app/runtime.h"
#include "base/numbers.h"

#include <SDL_ttf.h>

enum { MOST_LINES = 24, LONGEST_TEXT = 2048, SMALLEST_TYPE = 9 };

static const Colour plate_colour = 0xe00e1118;
static const SDL_Color heading_colour = {255, 200, 110, 255}, text_colour = {235, 238, 245, 255};

struct Lettering {
    TTF_Font *font;
};

typedef struct {
    const char *heading, *text;
} Line;

Lettering *lettering_open(int scale, Error *error) {
    char path[PATH_MAX];
    if (!runtime_path(path, "font.ttf", error))
        return NULL;
    Lettering *lettering = malloc(sizeof *lettering);
    if (!lettering) {
        error_no_memory(error);
        return NULL;
    }
    lettering->font =
        TTF_Init() == 0 ? TTF_OpenFont(path, max_int(scale * 5, SMALLEST_TYPE)) : NULL;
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

static int split_lines(char *text, Line lines[MOST_LINES]) {
    int count = 0;
    for (char *line; count < MOST_LINES && (line = strsep(&text, "\n"));) {
        const char *first = strsep(&line, "\t");
        lines[count++] = line ? (Line){first, line} : (Line){"", first};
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

const Image *panel_create(Lettering *lettering, const char *text) {
    TTF_Font *font = lettering->font;
    char copy[LONGEST_TEXT];
    snprintf(copy, sizeof copy, "%s", text);
    Line lines[MOST_LINES];
    int count = split_lines(copy, lines);
    int letter_height = TTF_FontHeight(font), spacing = letter_height * 5 / 4;
    int padding = letter_height * 2 / 3, headings = 0, texts = 0;
    for (int i = 0; i < count; i++) {
        if (*lines[i].heading)
            headings = max_int(headings, width_of(font, lines[i].heading) + letter_height);
        texts = max_int(texts, width_of(font, lines[i].text));
    }
    SDL_Surface *plate = SDL_CreateRGBSurfaceWithFormat(
        0, min_int(headings + texts + 2 * padding, IMAGE_MAX_SIDE),
        (count - 1) * spacing + letter_height + padding, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!plate)
        return NULL;
    paint_plate(plate, (float)letter_height / 3);
    for (int i = 0; i < count; i++) {
        int y = padding / 2 + i * spacing;
        paint_text(plate, font, lines[i].heading, heading_colour, padding, y);
        paint_text(plate, font, lines[i].text, text_colour, padding + headings, y);
    }
    const Image *image = image_create(IMAGE_DIRECT, plate->w, plate->h, plate->pixels);
    SDL_FreeSurface(plate);
    return image;
}
