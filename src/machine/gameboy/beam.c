#include "machine/gameboy/beam.h"

#include "base/numbers.h"

enum {
    // A line is described as it is here. What changes within it is left to the residual.
    MIDDLE = LCD_WIDTH / 2,
    SPRITE_LEFT = 8, // the screen's corner, in a sprite's coordinates
    SPRITE_TOP = 16,
    WINDOW_LEFT = 7,
    WHITE = 0xffffff,
    NEAR = 24, // so far off the screen, a sprite may be part of a figure that is on it
};

static Colour colour_of(color_t colour) {
    return 0xff000000 | (colour & 0xff) << 16 | (colour & 0xff00) | (colour >> 16 & 0xff);
}

static bool has_colour(const Beam *beam) {
    return beam->renderer.model >= GB_MODEL_CGB;
}

// Without colour, the sprite that is further left is in front.
static bool orders_by_place(const Beam *beam) {
    return beam->is_true_to_hardware && !has_colour(beam);
}

static void note_palette(Beam *beam, int y) {
    Raster *raster = &beam->raster;
    Colour palette[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++)
        palette[i] = colour_of(beam->renderer.palette[beam->renderer.lookup[i]]);
    int found = raster->palette_count - 1;
    while (found >= 0 && memcmp(raster->palettes[found], palette, sizeof palette) != 0)
        found--;
    if (found < 0 && raster->palette_count < MOST_PALETTES)
        memcpy(raster->palettes[found = raster->palette_count++], palette, sizeof palette);
    raster->line_palettes[y] = (uint8_t)(found < 0 ? MOST_PALETTES - 1 : found);
}

static void note_layer(const Beam *beam, LayerLine *line, bool second_map, Point scroll, int y) {
    GBRegisterLCDC control = beam->renderer.lcdc;
    bool enabled = GBRegisterLCDCIsBgEnable(control);
    line->shown = true;
    line->scroll = scroll;
    line->source = (TileSource){
        .map = enabled || has_colour(beam) ? GB_BASE_MAP + second_map * GB_SIZE_MAP : 0,
        .signed_tiles = !GBRegisterLCDCIsTileData(control),
        .has_attributes = has_colour(beam),
        .has_priority = enabled};
    for (int i = 0; i < TILES_IN_A_LINE; i++)
        line->rows[i] = tile_row_fetch(beam->renderer.d.vram, line->source, tile_of(scroll.x) + i,
                                       scroll.y + y);
}

static void note_layers(const Beam *beam, Line *line, int y) {
    const struct GBVideoSoftwareRenderer *video = &beam->renderer;
    note_layer(beam, &line->layers[LAYER_BACKGROUND], GBRegisterLCDCIsTileMap(video->lcdc),
               (Point){video->scx, video->scy}, y);
    int left = video->wx + video->currentWx - WINDOW_LEFT, top = video->wy + video->currentWy;
    line->layers[LAYER_WINDOW].shown = false;
    line->window_left = LCD_WIDTH;
    if (!GBRegisterLCDCIsWindow(video->lcdc) || !(video->hasWindow || top == y) ||
        left >= LCD_WIDTH || !line->layers[LAYER_BACKGROUND].source.map)
        return;
    line->window_left = max_int(left, 0);
    note_layer(beam, &line->layers[LAYER_WINDOW], GBRegisterLCDCIsWindowTileMap(video->lcdc),
               (Point){-left, (uint8_t)(y - top) - y}, y);
}

static void fetch_sprite_row(const Beam *beam, Sprite *sprite, int row) {
    uint8_t attributes = sprite->attributes;
    int tile = sprite->height > TILE ? sprite->tile & ~1 : sprite->tile;
    int from = attributes & ATTRIBUTE_FLIP_Y ? sprite->height - 1 - row : row;
    const uint8_t *data = beam->renderer.d.vram + (ptrdiff_t)2 * (tile * TILE + from);
    if (has_colour(beam) && attributes & ATTRIBUTE_BANK)
        data += GB_SIZE_VRAM_BANK0;
    int palette = has_colour(beam) ? attributes & ATTRIBUTE_PALETTE
                                   : (attributes & ATTRIBUTE_SECOND_GREYS) != 0;
    uint8_t *pixels = sprite->pixels[row];
    tile_row_decode((TileRow){data[0], data[1], attributes}, FIRST_SPRITE_INDEX + 4 * palette,
                    pixels);
    for (int x = 0; x < TILE; x++)
        pixels[x] = pixels[x] & 3 ? pixels[x] : IMAGE_CLEAR;
}

static int sprite_height(const Beam *beam) {
    return GBRegisterLCDCIsObjSize(beam->renderer.lcdc) ? TALLEST_SPRITE : TILE;
}

// The one that the slot held on the lines above, if it still does. NULL if there are too many.
static Sprite *find_sprite(Beam *beam, const struct GBObj *object, int slot) {
    Raster *raster = &beam->raster;
    Point at = {wrap_int(object->x - SPRITE_LEFT + NEAR + TILE, 256) - NEAR - TILE,
                wrap_int(object->y - SPRITE_TOP + NEAR + TILE, 256) - NEAR - TILE};
    int height = sprite_height(beam), known = beam->sprite_of_slot[slot];
    bool behind = object->attr & ATTRIBUTE_PRIORITY &&
                  (!has_colour(beam) || GBRegisterLCDCIsBgEnable(beam->renderer.lcdc));
    Sprite *sprite = known ? &raster->sprites[known - 1] : NULL;
    if (sprite && sprite->at.x == at.x && sprite->at.y == at.y && sprite->height == height &&
        sprite->tile == object->tile && sprite->attributes == object->attr &&
        sprite->behind == behind)
        return sprite;
    if (raster->sprite_count == MOST_SPRITES)
        return NULL;
    sprite = &raster->sprites[raster->sprite_count++];
    beam->sprite_of_slot[slot] = (uint8_t)raster->sprite_count;
    *sprite =
        (Sprite){at,
                 (uint8_t)slot,
                 (uint8_t)height,
                 object->tile,
                 object->attr,
                 (uint16_t)((orders_by_place(beam) ? object->x * GB_VIDEO_MAX_OBJ : 0) + slot),
                 behind};
    for (int row = 0; row < height; row++)
        fetch_sprite_row(beam, sprite, row);
    return sprite;
}

// mGBA has chosen the line's ten.
static void note_sprites(Beam *beam, int y) {
    for (int i = 0; i < beam->renderer.objMax; i++) {
        const struct GBVideoRendererSprite *chosen = &beam->renderer.obj[i];
        Sprite *sprite = find_sprite(beam, &chosen->obj, chosen->index);
        int row = sprite ? y - sprite->at.y : -1;
        if (row < 0 || row >= sprite->height)
            continue;
        sprite->shown_rows |= 1 << row;
        fetch_sprite_row(beam, sprite, row);
    }
}

// They keep a figure's image whole while it crosses the edge. Unused ones are parked at 0.
static void note_sprites_beyond(Beam *beam, bool below) {
    for (int slot = 0; slot < GB_VIDEO_MAX_OBJ; slot++) {
        const struct GBObj *object = &beam->renderer.d.oam->obj[slot];
        int top = object->y - SPRITE_TOP;
        if (below ? top >= LCD_HEIGHT && top < LCD_HEIGHT + NEAR
                  : (object->y || object->x) && top + sprite_height(beam) <= 0)
            find_sprite(beam, object, slot);
    }
}

// mGBA chooses a line's sprites as it begins the line, and draws them in the order of their slots.
// So it is shown only those, in the order of their places.
static void begin_sorted_line(Beam *beam, int right, int y) {
    struct GBVideoRenderer *renderer = &beam->renderer.d;
    union GBOAM *real = renderer->oam, sorted = {0};
    int slots[GB_VIDEO_MAX_LINE_OBJ], count = 0;
    for (int slot = 0; slot < GB_VIDEO_MAX_OBJ && count < GB_VIDEO_MAX_LINE_OBJ; slot++) {
        int row = y + SPRITE_TOP - real->obj[slot].y, place = count;
        if (row < 0 || row >= sprite_height(beam))
            continue;
        for (count++; place > 0 && real->obj[slots[place - 1]].x > real->obj[slot].x; place--)
            slots[place] = slots[place - 1];
        slots[place] = slot;
    }
    for (int i = 0; i < count; i++)
        sorted.obj[i] = real->obj[slots[i]];
    renderer->oam = &sorted;
    beam->draw_range(renderer, 0, right, y);
    renderer->oam = real;
    for (int i = 0; i < count; i++)
        beam->renderer.obj[i].index = (int8_t)slots[i];
}

static void draw_range(struct GBVideoRenderer *renderer, int left, int right, int y) {
    Beam *beam = (Beam *)renderer;
    Raster *raster = &beam->raster;
    if (left == 0 && right > 0 && orders_by_place(beam))
        begin_sorted_line(beam, right, y);
    else
        beam->draw_range(renderer, left, right, y);
    if (y >= LCD_HEIGHT)
        return;
    for (int x = left; x < right; x++)
        raster->indices[y][x] = beam->renderer.row[x] & (PALETTE_SIZE - 1);
    if (left > MIDDLE || right <= MIDDLE)
        return;
    if (y == 0)
        beam_begin_frame(beam);
    Line *line = &raster->lines[y];
    raster->line_count++;
    line->rescrolled = beam->rescrolled;
    beam->rescrolled = false;
    note_palette(beam, y);
    note_layers(beam, line, y);
    line->shows_sprites = GBRegisterLCDCIsObjEnable(beam->renderer.lcdc);
    if (line->shows_sprites)
        note_sprites(beam, y);
    if (line->shows_sprites && (y == 0 || y == LCD_HEIGHT - 1))
        note_sprites_beyond(beam, y > 0);
}

static uint8_t write_register(struct GBVideoRenderer *renderer, uint16_t address, uint8_t value) {
    Beam *beam = (Beam *)renderer;
    beam->is_warming_up |= beam->is_true_to_hardware && address == GB_REG_LCDC &&
                           GBRegisterLCDCIsEnable(value) &&
                           !GBRegisterLCDCIsEnable(beam->renderer.lcdc);
    beam->rescrolled |= address == GB_REG_SCX || address == GB_REG_SCY;
    return beam->write_register(renderer, address, value);
}

void beam_attach(Beam *beam, const Mgba *mgba, struct GB *gb) {
    struct GBVideoRenderer *renderer = &beam->renderer.d;
    mgba->GBVideoSoftwareRendererCreate(&beam->renderer);
    beam->renderer.outputBuffer = beam->output;
    beam->renderer.outputBufferStride = LCD_WIDTH;
    beam->draw_range = renderer->drawRange;
    beam->write_register = renderer->writeVideoRegister;
    renderer->drawRange = draw_range;
    renderer->writeVideoRegister = write_register;
    mgba->GBVideoAssociateRenderer(&gb->video, renderer);
}

void beam_begin_frame(Beam *beam) {
    Raster *raster = &beam->raster;
    raster->line_count = raster->sprite_count = raster->palette_count = 0;
    beam->rescrolled = false;
    memset(beam->sprite_of_slot, 0, sizeof beam->sprite_of_slot);
}

void beam_end_frame(Beam *beam) {
    Raster *raster = &beam->raster;
    raster->video_ram = beam->renderer.d.vram;
    bool lit = GBRegisterLCDCIsEnable(beam->renderer.lcdc) && raster->line_count == LCD_HEIGHT;
    if (lit && beam->is_warming_up)
        lit = beam->is_warming_up = false;
    if (!lit) {
        beam_begin_frame(beam);
        note_palette(beam, 0);
        color_t blank =
            beam->is_true_to_hardware && has_colour(beam) ? WHITE : beam->renderer.palette[0];
        raster->palettes[0][0] = colour_of(blank);
        memset(raster->indices, 0, sizeof raster->indices);
        for (int i = 0; i < LCD_HEIGHT * LCD_WIDTH; i++)
            beam->output[i] = blank;
    }
    for (int i = 0; i < LCD_HEIGHT * LCD_WIDTH; i++)
        beam->picture[i] = colour_of(beam->output[i]);
}
