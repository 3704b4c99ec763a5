// What the tools know of a game's art: each image as the game has it, the neighbourhoods it was
// seen in, and its place on a sheet. A catalogue only grows, so a sheet that is away being upscaled
// still fits after another dump. Zeroed, it is empty and ready.
#pragma once

#include "art/outline.h"
#include "base/buffer.h"
#include "base/key_map.h"

enum { SHEET_PADDING = 4, SHEET_SIDE = 1024 }; // pixels; one large image makes a larger sheet
enum { NAME_SIZE = 80, PIECE_NAME_SIZE = 41 };

#define VARIANTS "variants"
#define SHEETS "sheets"
#define PLACES "places"

typedef struct {
    int number, count;
    Colours colours; // transparent from `count` on
} Palette;

typedef struct Piece Piece;

// An image in one neighbourhood.
typedef struct View {
    Piece *piece;
    const Image *context; // NULL if it stands alone
    char *seen_when;      // conditions (conditions.h) at its first use, or NULL
    int64_t sightings;
    int number;  // in the order of first use
    bool placed; // a sheet supplies its art
    Bitmap art;  // waiting to be written
    struct View *next;
} View;

struct Piece {
    const Image *image;
    MotionClass motion;         // at its first use
    bool finished;              // never upscaled
    const Palette *palette;     // NULL for a direct image
    View *views;                // the first seen, which leads to the others
    char name[PIECE_NAME_SIZE]; // that a port gave it, or empty
    Piece *kin;                 // an earlier pose of the same figure, or NULL
};

typedef struct {
    Piece *piece;
    View *view;    // on a mosaic, NULL if the tile was never seen among just these neighbours
    int x, y;      // on a mosaic, it may lie partly outside
    int flips;     // QUAD_FLIP_X and QUAD_FLIP_Y
    bool supplies; // the view's art is cut from here
} Slot;

typedef struct {
    char name[NAME_SIZE]; // without folder or ending
    bool mosaic;
    MotionClass motion;
    int width, height;
    Buffer slots;
    // A mosaic's pixels, by which it is found in play. Those of format 1 have none.
    const Image *picture;
    const Palette *palette; // NULL for a direct one
    int map;                // from 1
    Point corner;           // on that
    bool scrolls;
    Bitmap art; // waiting to be written
} Page;

typedef struct {
    Buffer pieces, views, palettes; // of pointers, in the order of first use
    Buffer pages;                   // a Page for each sheet
    KeyMap piece_by_key, view_by_key, palette_by_key;
    int page_counts[CLASS_COUNT + 1]; // the last is of mosaics
    int old_pieces, old_pages;        // as many as there were before the last dump
} Catalogue;

// These find or add. They return NULL when memory runs out, or past a pack's limits.
Piece *catalogue_piece(Catalogue *catalogue, const Image *image, MotionClass motion, Error *error);
View *catalogue_view(Catalogue *catalogue, Piece *piece, const Image *context,
                     const char *conditions, Error *error);
const Palette *catalogue_palette(Catalogue *catalogue, const Colour *colours, int count,
                                 Error *error);
// As far as a file's name can hold it.
void piece_set_name(Piece *piece, const char *name);
// Names the page, and takes its slots and picture over even if it fails.
bool catalogue_add_page(Catalogue *catalogue, Page *page, Error *error);
void catalogue_free(Catalogue *catalogue);

// `context` is a key, or 0.
View *catalogue_find_view(const Catalogue *catalogue, uint64_t key, uint64_t context);

bool catalogue_parse(Catalogue *catalogue, const Buffer *text, Error *error);
// The caller frees it. NULL when memory runs out.
char *catalogue_print(const Catalogue *catalogue);

// The commonest view, whose art serves wherever no other fits.
View *piece_default(const Piece *piece);
const Colours *piece_colours(const Piece *piece);
const char *class_folder(MotionClass motion);
void page_file(char name[2 * NAME_SIZE], const Page *page, const char *folder);
void page_discard(Page *page);
// Where the tools put the default art, or with a `context`, a variant.
void piece_file(char name[NAME_SIZE], const Piece *piece, const Image *context);
