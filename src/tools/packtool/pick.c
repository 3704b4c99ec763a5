#include "tools/packtool/pick.h"

#include "pack/fringe.h"
#include "pack/places.h"
#include "tools/packtool/packtool.h"
#include "tools/packtool/viewer.h"

enum { SHOWINGS = 6, VBLS_OF_A_SHOWING = 10 }; // enough for a dump to take anything

// One frame, again and again.
typedef struct {
    Source source;
    Frame draft;
    const Frame *shown;
} Still;

static SourceResult show_again(Source *source, const Input *input, int foresight, Tick *tick,
                               Error *error) {
    (void)input, (void)foresight;
    Still *still = (Still *)source;
    frame_release(still->shown);
    still->shown = NULL;
    if ((still->draft.vbl += VBLS_OF_A_SHOWING) > SHOWINGS * VBLS_OF_A_SHOWING)
        return SOURCE_ENDED;
    *tick = (Tick){.vbl = still->draft.vbl, .frame = still->shown = frame_create(&still->draft)};
    return still->shown || error_no_memory(error) ? SOURCE_TICK : SOURCE_FAILED;
}

// A figure comes alone, and scenery with all the rest of it.
static bool dump_thing(const char *folder, const Frame *frame, const Quad *thing,
                       const json_t *about, const Listener *listener, Error *error) {
    const Scene *scene = &frame->scene;
    bool is_scenery = scenery_layer(thing) != NO_SCENERY;
    Buffer quads = {0};
    for (const Quad *quad = scene->quads; is_scenery && quad < scene->quads + scene->quad_count;
         quad++)
        if (scenery_layer(quad) != NO_SCENERY)
            buffer_append(&quads, quad, sizeof *quad);
    if (!is_scenery)
        buffer_append(&quads, thing, sizeof *thing);
    Still still = {{show_again}, *frame};
    still.draft.vbl = 0;
    still.draft.scene.quads = BUFFER_ITEMS(quads, Quad);
    still.draft.scene.quad_count = BUFFER_COUNT(quads, Quad);
    bool done = (!quads.failed || error_no_memory(error)) &&
                pack_dump(folder, &still.source, about, (DumpOptions){.continues = true}, listener,
                          &(Tally){0}, error);
    frame_release(still.shown);
    buffer_free(&quads);
    return done;
}

static void name_if_there(char name[PATH_MAX], const Pack *pack, const char *file) {
    if (archive_stamp(pack->archive, file))
        snprintf(name, PATH_MAX, "%s", file);
}

static void name_sheet(const Pack *pack, const Catalogue *catalogue, const SceneryLayer *layer,
                       Point pixel, Pick *pick) {
    for (const Place *place = layer->places; place < layer->places + PLACES_OF_A_LAYER; place++) {
        Point at = point_add(pixel, place_corner(layer, place));
        EACH(Page, page, catalogue->pages) {
            char file[2 * NAME_SIZE];
            page_file(file, page, SHEETS);
            if (!pick->map[0] && page->picture && page->map == place->map &&
                value_near(page->picture, at.x - page->corner.x, at.y - page->corner.y))
                name_if_there(pick->map, pack, file);
        }
    }
}

static bool find_map(const Pack *pack, const char *folder, const Scene *scene, const Quad *thing,
                     Point pixel, Pick *pick, Error *error) {
    Catalogue catalogue = {0};
    MapIndex index = {0};
    Places *places = allocate(sizeof *places, error);
    bool done = places && pack_read_catalogue(pack, folder, &catalogue, error);
    EACH(Page, page, catalogue.pages) {
        done = done && (!page->picture ||
                        map_index_add(&index, (MapSheet){page->picture, page->map, page->corner}) ||
                        error_no_memory(error));
    }
    done = done && (places_follow(places, &index, scene) || error_no_memory(error));
    if (done)
        name_sheet(pack, &catalogue, &places->layers[scenery_layer(thing)], pixel, pick);
    if (places)
        places_free(places);
    free(places);
    map_index_free(&index);
    catalogue_free(&catalogue);
    return done;
}

// A cell of a picture is no thing to an artist, so that is taken only where no map has it.
static bool find_file(const char *folder, const Scene *scene, const Quad *thing, Point pixel,
                      Pick *pick, Error *error) {
    Pack *pack = pack_open(folder, listener_ignore_note, NULL, error);
    bool is_scenery = scenery_layer(thing) != NO_SCENERY,
         is_cell = is_scenery && is_from_picture(thing),
         done = pack && (!is_scenery || find_map(pack, folder, scene, thing, pixel, pick, error));
    for (int i = 0; done && (!is_cell || pick->was_dumped) && i < pack->entry_count; i++)
        if (pack->entries[i].key == thing->image->key && !pack->entries[i].context &&
            !pack->entries[i].when && !pack->entries[i].cut.pixels)
            name_if_there(pick->file, pack, pack->entries[i].file);
    if (is_cell && pick->map[0]) {
        memcpy(pick->file, pick->map, sizeof pick->file);
        pick->map[0] = 0;
    }
    pack_close(pack);
    return done;
}

// As a dump takes it. Release its image.
static Quad without_ground(const Scene *scene, Quad quad) {
    Bitmap screen = {0};
    const Image *stripped =
        values_of_picture(&screen, scene) ? fringe_strip_on(&screen, &quad, &(Point){0}) : NULL;
    bitmap_free(&screen);
    quad.image = stripped ? stripped : image_retain(quad.image);
    quad.flags &= stripped ? ~QUAD_FOUND : UINT16_MAX;
    return quad;
}

static bool pick_in_view(const Viewer *viewer, const char *folder, const Frame *frame, Point pixel,
                         const json_t *about, const Listener *listener, Pick *pick, Error *error) {
    const Quad *seen;
    const PackEntry *paint = viewer_paint_at(viewer, pixel, &seen);
    if (paint)
        return snprintf(pick->file, sizeof pick->file, "%s", paint->file);
    bool done = true;
    if (seen && seen->image) {
        Quad thing = without_ground(&viewer->scene, *seen);
        done = find_file(folder, &viewer->scene, &thing, pixel, pick, error);
        if ((pick->was_dumped = done && !pick->file[0]))
            done = dump_thing(folder, frame, &thing, about, listener, error) &&
                   find_file(folder, &viewer->scene, &thing, pixel, pick, error);
        image_release(thing.image);
    }
    return done &&
           (pick->file[0] || error_set(error, ERROR_MISSING, "the game has drawn nothing there"));
}

bool pack_pick(const char *folder, const Frame *frame, Point pixel, const json_t *about,
               const Listener *listener, Pick *pick, Error *error) {
    Viewer viewer = {0};
    *pick = (Pick){0};
    bool done = pack_start(folder, about, error) && viewer_open(&viewer, folder, about, error) &&
                viewer_show(&viewer, frame, error) &&
                pick_in_view(&viewer, folder, frame, pixel, about, listener, pick, error);
    viewer_close(&viewer);
    return done;
}
