// The guest's RAM, and what its battery keeps.
#include "machine/libretro/host/host.h"

#include "base/hash.h"

#include <string.h>

typedef struct {
    uint8_t *bytes;
    size_t size, address;
} Area;

static const unsigned battery_ids[BATTERIES] = {RETRO_MEMORY_SAVE_RAM, RETRO_MEMORY_RTC};

static Area mapped[MOST_AREAS];
static int mapped_count;

static Area area_of(unsigned id, size_t most) {
    uint8_t *bytes = core.get_memory_data(id);
    size_t size = bytes ? core.get_memory_size(id) : 0;
    return (Area){bytes, size < most ? size : most};
}

void memory_set_map(const struct retro_memory_map *map) {
    mapped_count = 0;
    for (unsigned i = 0; i < map->num_descriptors && mapped_count < MOST_AREAS; i++) {
        const struct retro_memory_descriptor *part = &map->descriptors[i];
        if (part->flags & RETRO_MEMDESC_SYSTEM_RAM && part->ptr && part->len &&
            part->len <= LARGEST_BLOCK / MOST_AREAS)
            mapped[mapped_count++] =
                (Area){(uint8_t *)part->ptr + part->offset, part->len, part->start};
    }
}

// The picture stands in for RAM that a core does not show. Returns how many there are.
static int list_areas(Area areas[MOST_AREAS]) {
    memcpy(areas, mapped, sizeof mapped);
    if (mapped_count)
        return mapped_count;
    areas[0] = area_of(RETRO_MEMORY_SYSTEM_RAM, LARGEST_BLOCK);
    if (!areas[0].size)
        areas[0] = (Area){(uint8_t *)turn->picture, sizeof(Colour) * turn->width * turn->height};
    return 1;
}

uint64_t memory_hash(void) {
    Area areas[MOST_AREAS];
    uint64_t hash = 0;
    for (int i = 0, count = list_areas(areas); i < count; i++)
        hash = XXH3_64bits_withSeed(areas[i].bytes, areas[i].size, hash);
    return hash;
}

void memory_report(void) {
    Area areas[MOST_AREAS];
    uint8_t *end = mailbox->block;
    picture_report();
    memset(mailbox->areas, 0, sizeof mailbox->areas);
    for (int i = 0, count = list_areas(areas); i < count; i++) {
        end = mempcpy(end, areas[i].bytes, areas[i].size);
        mailbox->areas[i] = (typeof(*mailbox->areas)){areas[i].address, areas[i].size};
    }
    mailbox->block_size = end - mailbox->block;
}

void battery_load(void) {
    for (int i = 0; i < BATTERIES; i++) {
        Area area = area_of(battery_ids[i], mailbox->batteries[i].size);
        if (area.size)
            memcpy(area.bytes, mailbox->batteries[i].bytes, area.size);
    }
}

// A core may begin with room for any kind of battery, and shrink that once it knows the game's.
bool battery_report(void) {
    bool has_changed = false;
    for (int i = 0; i < BATTERIES; i++) {
        Battery *kept = &mailbox->batteries[i];
        Area area = area_of(battery_ids[i], LARGEST_BATTERY);
        if (area.size &&
            (area.size > kept->size || memcmp(kept->bytes, area.bytes, area.size) != 0)) {
            memcpy(kept->bytes, area.bytes, area.size);
            has_changed = true;
        }
        kept->size = area.size ? area.size : kept->size;
    }
    return has_changed;
}
