#include "machine/gameboy/describe.h"

#include "base/numbers.h"
#include "machine/gameboy/figures.h"
#include "machine/gameboy/tiles.h"

// VBLs. Within so many of a move, a change in which nothing moves is no game frame: it would cut
// the steps of a game that runs at 30 or 20 Hz short.
enum { SLOWEST_STEP = 6 };

static void add_cameras(CommandList *commands, const Strips *strips) {
    for (int i = 0; i < QUAD_MAX_CAMERA; i++) {
        Command *command = strips->is_in_use[i] ? command_add(commands, COMMAND_CAMERA, 0) : NULL;
        if (!command)
            continue;
        Point at = strips->cameras[i];
        command->number = i + 1;
        command->position = (Vec2){at.x, at.y};
    }
}

static void add_tiles(CommandList *commands, const Raster *raster, const Strips *strips,
                      TileKind kind, const Box *boxes, int box_count) {
    for (const Strip *strip = strips->all; strip < strips->all + strips->count; strip++)
        if (kind != TILES_PRIORITY ||
            raster->lines[strip->top].layers[strip->layer].source.has_attributes)
            tiles_add(commands, raster, strip, kind, boxes, box_count);
}

void describe_raster(const Raster *raster, Hindsight *hindsight, CommandList *commands) {
    const Strips *strips = &hindsight->strips;
    bool moved = strips_follow(&hindsight->strips, raster);
    moved |= tracker_follow(&hindsight->tracker, raster->sprites, raster->sprite_count);
    if (moved)
        tracker_lead_on(&hindsight->tracker);
    hindsight->motion_left = moved ? SLOWEST_STEP : max_int(hindsight->motion_left - 1, 0);

    commands->size = 0;
    commands->capacity -= sizeof(Command); // kept for the last
    FigurePainter painter = {commands, raster, &hindsight->tracker};
    add_cameras(commands, strips);
    add_tiles(commands, raster, strips, TILES_WHOLE, &LCD_BOX, 1);
    figures_add_behind(&painter);
    add_tiles(commands, raster, strips, TILES_FRONT, painter.swept, painter.swept_count);
    figures_add_in_front(&painter);
    figures_add_patches(&painter);
    figures_add_absent(&painter);
    add_tiles(commands, raster, strips, TILES_PRIORITY, painter.swept, painter.swept_count);
    commands->capacity += sizeof(Command);
    command_add(commands, moved || !hindsight->motion_left ? COMMAND_PRESENT : COMMAND_RETOUCH, 0);
}
