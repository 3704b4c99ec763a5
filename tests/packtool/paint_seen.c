// Measures how often a pack's paint shows where its thing is seen:
//
//     paint_seen RECORDING PACK FRESH_DUMP [LOG]
//
// It shares no search with the packs. It looks for each painted file's original, from the fresh
// dump, in the emulator's picture by brute force, and compares what is drawn there with the file.
#include "art/colour.h"
#include "base/file.h"
#include "presenter/presenter.h"
#include "record/replay.h"

enum {
    SCALE = 2,
    TOLERANCE = 40, // levels; a file is resampled before it is drawn
    PROBES = 48,
    SAMPLES = 12,
    NEARBY = 16, // pixels from its last place, within which a map is sought first
    LEAST_MAP_EDGES = 600,
    FIGURE_SEEN = 80, // these are per cent
    MAP_SEEN = 35,
    PAINT_SHOWN = 90,
};

typedef enum { FIGURE, SCENERY, BACKDROP, KINDS } Kind;

typedef struct {
    const PackEntry *entry;
    Bitmap original, art; // the latter at SCALE
    Point last;           // the picture's corner on it
    int solid;            // pixels of a figure
    Point samples[SAMPLES];
} Thing;

typedef struct {
    int seen, shown; // pixels in one picture, or pictures in all
} Count;

typedef struct {
    Buffer things;
    Bitmap picture;
    const Bitmap *drawn;
    Count pixels[KINDS];
    // A map that repeats fits in several places, so any of the backdrop's colours counts.
    int backed_map;
    bool is_backdrop[1 << 12];
} Judge;

static Colour pixel(const Bitmap *bitmap, int x, int y) {
    return x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height ? bitmap_row(bitmap, y)[x]
                                                                       : 0;
}

static bool is_edge(const Bitmap *bitmap, int x, int y) {
    Colour own = pixel(bitmap, x, y), left = pixel(bitmap, x - 1, y);
    return own && left && own != left;
}

static void compare(const Judge *judge, Count *count, int x, int y, Colour wanted) {
    ColourRange range = COLOUR_RANGE_EMPTY;
    colour_range_add(&range, wanted);
    colour_range_add(&range, pixel(judge->drawn, SCALE * x, SCALE * y));
    count->seen++;
    count->shown += colour_range_width(&range) <= TOLERANCE;
}

// The pixels that agree, or 0 as soon as too many differ.
static int fit_figure(const Judge *judge, const Thing *thing, Point at, bool flips, int solid,
                      Count *count) {
    const Bitmap *original = &thing->original;
    int spare = solid * (100 - FIGURE_SEEN) / 100, agreed = 0;
    for (int y = 0; y < original->height; y++) {
        for (int x = 0; x < original->width; x++) {
            int u = flips ? original->width - 1 - x : x;
            Colour own = bitmap_row(original, y)[u],
                   paint = pixel(&thing->art, SCALE * u + flips * (SCALE - 1), SCALE * y);
            bool agrees = own && own == pixel(&judge->picture, at.x + x, at.y + y);
            if (own && !agrees && spare-- == 0)
                return 0;
            agreed += agrees;
            if (agrees && count && colour_is_opaque(paint))
                compare(judge, count, at.x + x, at.y + y, paint);
        }
    }
    return agreed;
}

// A sample of its pixels, for speed. Half of them may differ.
static bool may_fit_figure(const Judge *judge, const Thing *thing, Point at, bool flips) {
    int spare = SAMPLES / 2;
    for (const Point *own = thing->samples; spare >= 0 && own < thing->samples + SAMPLES; own++)
        spare -= pixel(&thing->original, own->x, own->y) !=
                 pixel(&judge->picture,
                       at.x + (flips ? thing->original.width - 1 - own->x : own->x), at.y + own->y);
    return spare >= 0;
}

// Only the pose that fits best counts, so the pack must paint a single figure.
static void judge_figure(Judge *judge) {
    struct {
        const Thing *thing;
        Point at;
        int flips, solid, merit;
    } best = {0};
    EACH(Thing, thing, judge->things) {
        int solid = thing->solid, width = judge->picture.width;
        for (int i = 0; solid && i < 2 * width * judge->picture.height; i++) {
            Point at = {i / 2 % width, i / 2 / width};
            if (!may_fit_figure(judge, thing, at, i % 2))
                continue;
            int agreed = fit_figure(judge, thing, at, i % 2, solid, NULL),
                merit = agreed - 8 * (solid - agreed);
            if (agreed && (!best.thing || merit > best.merit))
                best = (typeof(best)){thing, at, i % 2, solid, merit};
        }
    }
    if (best.thing)
        fit_figure(judge, best.thing, best.at, best.flips, best.solid, &judge->pixels[FIGURE]);
}

static bool is_map_seen(const Judge *judge, const Thing *thing, Point corner) {
    int edges = 0, agreed = 0;
    for (int y = 0; y < judge->picture.height; y++) {
        for (int x = 1; x < judge->picture.width; x++) {
            if (!is_edge(&thing->original, x + corner.x, y + corner.y))
                continue;
            edges++;
            agreed +=
                is_edge(&judge->picture, x, y) &&
                pixel(&thing->original, x + corner.x, y + corner.y) == pixel(&judge->picture, x, y);
        }
    }
    return agreed >= LEAST_MAP_EDGES && 100 * agreed >= MAP_SEEN * edges;
}

static Point best_corner(const Judge *judge, const Thing *thing, Box range, int most_probes) {
    const Bitmap *picture = &judge->picture;
    Point probes[16 * PROBES], best = thing->last;
    int count = 0, most = 0, area = picture->width * picture->height;
    for (int i = 0; i < area && count < most_probes; i++) {
        int at = (int)((int64_t)i * 7919 % area);
        if (is_edge(picture, at % picture->width, at / picture->width))
            probes[count++] = (Point){at % picture->width, at / picture->width};
    }
    for (int y = range.top; y <= range.bottom; y++) {
        for (int x = range.left; x <= range.right; x++) {
            int agreed = 0;
            for (const Point *probe = probes;
                 probe < probes + count && 8 * (agreed + 1) > probe - probes; probe++)
                agreed += pixel(&thing->original, probe->x + x, probe->y + y) ==
                              bitmap_row(picture, probe->y)[probe->x] &&
                          pixel(&thing->original, probe->x + x - 1, probe->y + y) ==
                              bitmap_row(picture, probe->y)[probe->x - 1];
            best = agreed > most ? (Point){x, y} : best;
            most = max_int(most, agreed);
        }
    }
    return best;
}

static bool find_map(const Judge *judge, Thing *thing) {
    Point last = thing->last, half = {judge->picture.width / 2, judge->picture.height / 2},
          spare = {thing->original.width - judge->picture.width,
                   thing->original.height - judge->picture.height};
    thing->last =
        best_corner(judge, thing, box_grown((Box){last.x, last.y, last.x, last.y}, NEARBY, NEARBY),
                    16 * PROBES);
    if (is_map_seen(judge, thing, thing->last))
        return true;
    thing->last =
        best_corner(judge, thing,
                    box_grown((Box){0, 0, spare.x, spare.y}, spare.x > NEARBY ? half.x : NEARBY,
                              spare.y > NEARBY ? half.y : NEARBY),
                    PROBES);
    return is_map_seen(judge, thing, thing->last);
}

static int shade_of(Colour colour) {
    return (int)((colour >> 12 & 0xf00) | (colour >> 8 & 0xf0) | (colour >> 4 & 0xf));
}

// An outline before the sky may have the sky's colour.
static bool is_open_sky(const Bitmap *picture, int x, int y) {
    for (int i = 0; i < 9; i++)
        if (pixel(picture, x + i % 3 - 1, y + i / 3 - 1) != pixel(picture, x, y))
            return false;
    return true;
}

static void judge_map(Judge *judge, const Thing *map) {
    for (int y = 0; y < judge->picture.height; y++) {
        for (int x = 0; x < judge->picture.width; x++) {
            Point at = point_add(map->last, (Point){x, y});
            Colour paint = pixel(&map->art, SCALE * at.x, SCALE * at.y);
            if (pixel(&map->original, at.x, at.y) != pixel(&judge->picture, x, y))
                continue;
            if (colour_is_opaque(paint))
                compare(judge, &judge->pixels[SCENERY], x, y, paint);
            if (paint || map->entry->map != judge->backed_map ||
                !is_open_sky(&judge->picture, x, y))
                continue;
            judge->pixels[BACKDROP].seen++;
            judge->pixels[BACKDROP].shown +=
                judge->is_backdrop[shade_of(pixel(judge->drawn, SCALE * x, SCALE * y))];
        }
    }
}

static void judge_picture(Judge *judge, uint32_t vbl, Count totals[KINDS], FILE *log) {
    memset(judge->pixels, 0, sizeof judge->pixels);
    judge_figure(judge);
    EACH(Thing, thing, judge->things) {
        if (thing->entry->map && !thing->entry->is_layer && find_map(judge, thing))
            judge_map(judge, thing);
    }
    for (Kind kind = 0; kind < KINDS; kind++) {
        Count count = judge->pixels[kind];
        bool shows = count.seen && 100 * count.shown >= PAINT_SHOWN * count.seen;
        totals[kind].seen += count.seen > 0;
        totals[kind].shown += shows;
        if (log && count.seen && !shows)
            fprintf(log, "VBL %u, kind %d: %d of %d pixels\n", vbl, kind, count.shown, count.seen);
    }
}

static void sample_figure(Thing *thing) {
    int width = thing->original.width, area = width * thing->original.height;
    for (int i = 0; i < area; i++)
        thing->solid += thing->original.pixels[i] != 0;
    for (int i = 0, passed = 0; i < area; i++)
        if (thing->original.pixels[i])
            thing->samples[passed++ * SAMPLES / thing->solid] = (Point){i % width, i / width};
}

static bool read_things(Judge *judge, Pack *pack, const char *dump, Error *error) {
    for (const PackEntry *entry = pack->entries; entry < pack->entries + pack->entry_count;
         entry++) {
        Thing thing = {entry};
        char path[PATH_MAX];
        if (!pack_decode(pack, entry, &thing.art, error) ||
            !bitmap_resample(&thing.art, SCALE * entry->width, SCALE * entry->height, error) ||
            (!entry->is_layer && !(path_join(path, dump, entry->file, error) &&
                                   bitmap_read_png(&thing.original, path, error))))
            return false;
        for (int i = 0; entry->is_layer && i < thing.art.width * thing.art.height; i++)
            judge->is_backdrop[shade_of(thing.art.pixels[i])] = true;
        if (!entry->map)
            sample_figure(&thing);
        judge->backed_map = entry->is_layer ? entry->map : judge->backed_map;
        buffer_append(&judge->things, &thing, sizeof thing);
    }
    return true;
}

static void complain(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "%s\n", message);
}

static bool measure(Judge *judge, Source *source, Presenter *presenter, FILE *log, Error *error) {
    Renderer *renderer = cpu_renderer_create(error);
    Count totals[KINDS] = {0};
    Tick tick;
    while (renderer && source->next(source, NULL, 0, &tick, error) == SOURCE_TICK &&
           presenter_add(presenter, &tick, error)) {
        if (!tick.frame)
            continue;
        const Image *image = tick.frame->picture;
        judge->picture =
            (Bitmap){(Colour *)image->pixels, image->width, image->height, image->width};
        if (!presenter_draw(presenter, renderer, presenter_sample(presenter, tick.time),
                            (DrawOptions){0}, error))
            break;
        judge->drawn = renderer_read(renderer, error);
        judge_picture(judge, tick.vbl, totals, log);
    }
    renderer_destroy(renderer);
    static const char *const names[KINDS] = {"figure", "scenery", "backdrop"};
    for (Kind kind = 0; kind < KINDS; kind++)
        printf("%s %d of %d, %.1f%%\n", names[kind], totals[kind].shown, totals[kind].seen,
               100.0 * totals[kind].shown / max_int(totals[kind].seen, 1));
    return !error->code;
}

int main(int count, char **words) {
    if (count < 4)
        return 2;
    static Judge judge;
    static Presenter presenter;
    static Pack *pack;
    Error error = {0};
    Source *source = replay_open(words[1], &error);
    // With NO_PACK set nothing is painted, which shows that the figures can fall.
    PackSetOptions packs = {(const char *[]){words[2]}, !getenv("NO_PACK"), .complain = complain};
    packs.fingerprint =
        source ? json_string_value(json_object_get(replay_about(source), "fingerprint")) : NULL;
    FILE *log = count > 4 ? fopen(words[4], "we") : NULL;
    bool done = source && (pack = pack_open(words[2], complain, NULL, &error)) &&
                read_things(&judge, pack, words[3], &error) &&
                presenter_open(&presenter, (ViewOptions){MOTION_HOLD, LOOK_HD, SCALE}, &error) &&
                presenter_set_packs(&presenter, packs, &error) &&
                measure(&judge, source, &presenter, log, &error);
    if (!done)
        complain(NULL, error.message);
    if (log)
        fclose(log);
    source_close(source);
    return !done;
}
