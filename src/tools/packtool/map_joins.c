#include "tools/packtool/map_joins.h"

#include "art/shelf.h"
#include "base/numbers.h"
#include "pack/map_index.h"

enum {
    BLOCK = 512,  // the side of the pictures into which a map is drawn
    WINDOW = 128, // and of the parts of those that are looked for
    LEAST_AGREED = 400,
    AGREED_PER_MISS = 6,
    SPARE_MISSES = 100, // in a window, for things that come and go
};

// The catalogue's maps come first, and then the new ones.
typedef struct {
    int parent;  // its own number in a root
    Point shift; // from its coordinates to its parent's
} Link;

typedef struct {
    Point corner;
    Bitmap values;
} Block;

typedef struct {
    int first_new;
    Link *links;
    MapIndex index;
} Joiner;

static Link root_of(const Joiner *joiner, int number) {
    Link link = {number};
    for (; joiner->links[link.parent].parent != link.parent;
         link.parent = joiner->links[link.parent].parent)
        link.shift = point_add(link.shift, joiner->links[link.parent].shift);
    return link;
}

static Block *block_at(Buffer *blocks, KeyMap *numbers, Point corner) {
    uint64_t key = key_vary(point_bits(corner), 1);
    uintptr_t number = (uintptr_t)key_map_get(numbers, key);
    if (number)
        return &BUFFER_ITEMS(*blocks, Block)[number - 1];
    Block *block = buffer_extend(blocks, sizeof *block);
    if (block)
        *block = (Block){corner};
    number = BUFFER_COUNT(*blocks, Block);
    void *value = (void *)number; // NOLINT(performance-no-int-to-ptr)
    return block && values_clear(&block->values, BLOCK, BLOCK) && key_map_put(numbers, key, value)
               ? block
               : NULL;
}

static bool draw_blocks(const Map *map, Buffer *blocks) {
    KeyMap numbers = {0};
    bool done = true;
    EACH(Cell, cell, map->cells) {
        Box box = map_tile_box(&cell->tile);
        for (int y = box.top - wrap_int(box.top, BLOCK); done && y < box.bottom; y += BLOCK) {
            for (int x = box.left - wrap_int(box.left, BLOCK); done && x < box.right; x += BLOCK) {
                const Block *block = block_at(blocks, &numbers, (Point){x, y});
                if ((done = block))
                    values_add(&block->values, cell->tile.image,
                               point_subtract(cell->tile.home, block->corner), cell->tile.flips,
                               (Box){0, 0, BLOCK, BLOCK});
            }
        }
    }
    key_map_free(&numbers);
    return done;
}

enum { WINDOWS_ACROSS = BLOCK / WINDOW, WINDOWS = WINDOWS_ACROSS * WINDOWS_ACROSS };

static Bitmap window_of(const Buffer *blocks, int number, Point *corner) {
    const Block *block = &BUFFER_ITEMS(*blocks, Block)[number / WINDOWS];
    Point at = {number % WINDOWS_ACROSS * WINDOW, number % WINDOWS / WINDOWS_ACROSS * WINDOW};
    *corner = point_add(block->corner, at);
    return bitmap_part(&block->values, (Box){at.x, at.y, at.x + WINDOW, at.y + WINDOW});
}

// Two levels may have a stretch in common, so all of the overlap must agree.
static bool agrees_throughout(const Joiner *joiner, const Buffer *blocks, int map, Point shift) {
    for (int i = 0; i < WINDOWS * BUFFER_COUNT(*blocks, Block); i++) {
        Point corner;
        Bitmap window = window_of(blocks, i, &corner);
        Location location = {map, point_add(corner, shift)};
        map_index_compare(&joiner->index, &window, NULL, &location);
        if (location.differing > location.agreed / 2 + SPARE_MISSES)
            return false;
    }
    return true;
}

// The earlier root stays one, and two of the catalogue's stay apart.
static void link_to_others(Joiner *joiner, const Buffer *blocks, int number) {
    Location refused = {0};
    for (int i = 0; i < WINDOWS * BUFFER_COUNT(*blocks, Block); i++) {
        Point corner;
        Bitmap window = window_of(blocks, i, &corner);
        Location found = map_index_locate(&joiner->index, &window);
        Link ours = root_of(joiner, number), theirs = root_of(joiner, found.map);
        Point shift = point_subtract(found.corner, corner);
        if (found.agreed < LEAST_AGREED || found.agreed < AGREED_PER_MISS * found.differing ||
            ours.parent == theirs.parent ||
            max_int(ours.parent, theirs.parent) < joiner->first_new ||
            (found.map == refused.map && points_equal(shift, refused.corner)))
            continue;
        refused = (Location){found.map, shift};
        if (!agrees_throughout(joiner, blocks, found.map, shift))
            continue;
        shift = point_subtract(point_add(shift, theirs.shift), ours.shift);
        if (theirs.parent < ours.parent)
            joiner->links[ours.parent] = (Link){theirs.parent, shift};
        else
            joiner->links[theirs.parent] = (Link){ours.parent, point_subtract((Point){0}, shift)};
    }
}

static bool index_block(Joiner *joiner, const Block *block, int number) {
    bool is_direct = false;
    for (int i = 0; i < BLOCK * BLOCK; i++)
        is_direct |= block->values.pixels[i] > IMAGE_CLEAR;
    const Image *image = values_to_image(&block->values, is_direct ? IMAGE_DIRECT : IMAGE_INDEXED);
    bool done = image && map_index_add(&joiner->index, (MapSheet){image, number, block->corner});
    image_release(image);
    return done;
}

// A screen may be a part of a level, but two screens stay apart.
static bool link_map(Joiner *joiner, const Map *map, int number) {
    Buffer blocks = {0};
    bool done = draw_blocks(map, &blocks);
    if (done)
        link_to_others(joiner, &blocks, number);
    EACH(Block, block, blocks) {
        done = done && (!map->scrolls || index_block(joiner, block, number));
        bitmap_free(&block->values);
    }
    buffer_free(&blocks);
    return done;
}

// Whether the sheets of these maps have something wherever the tile has.
static bool is_covered(const Joiner *joiner, const MapTile *tile, int root, int before) {
    Box box = map_tile_box(tile);
    EACH(MapSheet, sheet, joiner->index.sheets) {
        Link link = root_of(joiner, sheet->map);
        Part part = part_under(sheet->original,
                               point_subtract(tile->home, point_add(sheet->corner, link.shift)),
                               tile->image, tile->flips);
        bool covers = sheet->map < before && link.parent == root;
        for (int y = 0; covers && y < box.bottom - box.top; y++)
            for (int x = 0; covers && x < box.right - box.left; x++)
                covers = !value_at(tile->image, x, y) || part_value(&part, x, y);
        if (covers)
            return true;
    }
    return false;
}

static bool move_cells(Joiner *joiner, Map *map, int number, Map **hosts) {
    Link root = root_of(joiner, number);
    Map *host = hosts[root.parent] = hosts[root.parent] ? hosts[root.parent] : map;
    Buffer cells = map->cells;
    if (root.parent == number)
        return true;
    map->cells = (Buffer){0};
    host->continues = root.parent < joiner->first_new ? root.parent : 0;
    EACH(Cell, cell, cells) {
        cell->tile.home = point_add(cell->tile.home, root.shift);
        cell->tile.depth = number;
        if (is_covered(joiner, &cell->tile, root.parent, number) ||
            !buffer_append(&host->cells, cell, sizeof *cell))
            image_release(cell->tile.image);
    }
    buffer_free(&cells);
    return !host->cells.failed;
}

bool maps_join(Maps *maps, const Catalogue *catalogue) {
    Joiner joiner = {1};
    bool done = true;
    EACH(Page, page, catalogue->pages) {
        joiner.first_new = max_int(joiner.first_new, page->map + 1);
        done = done &&
               (!page->picture || !page->scrolls ||
                map_index_add(&joiner.index, (MapSheet){page->picture, page->map, page->corner}));
    }
    int count = joiner.first_new + BUFFER_COUNT(maps->closed, Map);
    Map **hosts = calloc(count, sizeof(Map *)), *all = BUFFER_ITEMS(maps->closed, Map);
    done = (joiner.links = calloc(count, sizeof(Link))) && hosts && done;
    for (int i = 0; done && i < count; i++)
        joiner.links[i].parent = i;
    for (int i = joiner.first_new; done && i < count; i++)
        done = link_map(&joiner, &all[i - joiner.first_new], i);
    for (int i = joiner.first_new; done && i < count; i++)
        done = move_cells(&joiner, &all[i - joiner.first_new], i, hosts);
    free(hosts);
    free(joiner.links);
    map_index_free(&joiner.index);
    return done;
}
