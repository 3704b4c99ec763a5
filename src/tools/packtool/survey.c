#include "tools/packtool/survey.h"

#include "base/numbers.h"
#include "pack/pack.h"
#include "tools/packtool/figures.h"
#include "tools/packtool/map_joins.h"
#include "tools/packtool/palette_log.h"
#include "tools/packtool/sheet_layout.h"
#include "tools/packtool/sieve.h"

#include <string.h>

typedef struct {
    Catalogue *catalogue;
    const FrameWatcher *watcher;
    PaletteLog palettes;
    Sieve sieve;
    Maps maps;
    Figures figures;
    KeyMap names;   // by the key of an image
    Sight *sights;  // by the number of a piece's first view
    uint64_t bytes; // of the new art, decoded
} Survey;

static bool note_quad(Survey *survey, const Scene *scene, const Quad *quad, Error *error) {
    Piece *piece = catalogue_piece(survey->catalogue, quad->image, quad->motion, error);
    if (!piece)
        return false;
    const char *name = key_map_get(&survey->names, quad->image->key);
    if (!piece->views && name)
        piece_set_name(piece, name);
    if (!piece->views)
        piece->finished = quad->flags & QUAD_FINISHED;
    View *view = catalogue_view(survey->catalogue, piece, quad->context, scene->conditions, error);
    if (!view)
        return false;
    if (quad->id && quad->motion == CLASS_OBJECT &&
        !figures_note(&survey->figures, quad->id, piece))
        return error_no_memory(error);
    if (!view->sightings++)
        survey->bytes += sizeof(Colour) * quad->image->width * quad->image->height;
    if (!piece->palette && quad->image->format == IMAGE_INDEXED)
        palette_log_judge(&survey->palettes, scene, quad, &survey->sights[piece->views->number]);
    return survey->bytes <= PACK_MAX_BYTES ||
           error_set(error, ERROR_LIMIT, "the art is past a pack's limit of 2 GiB, decoded");
}

static bool note_frame(Survey *survey, const Frame *whole, uint32_t end, Error *error) {
    Frame sifted, *frame = &sifted;
    if (!whole)
        return true;
    if (!sieve_sift(&survey->sieve, whole, end - whole->vbl, frame))
        return error_no_memory(error);
    int vbls = clamp_int((int)(end - whole->vbl), 1, INT16_MAX);
    if (survey->watcher &&
        !survey->watcher->see(survey->watcher->context, whole, frame, vbls, error))
        return false;
    const Scene *scene = &frame->scene;
    if (!palette_log_add(&survey->palettes, frame, end))
        return error_no_memory(error);
    for (const Quad *quad = scene->quads; quad < scene->quads + scene->quad_count; quad++)
        if (quad_shows_game_art(quad) && !note_quad(survey, scene, quad, error))
            return false;
    return maps_add_frame(&survey->maps, &survey->palettes, whole, vbls) || error_no_memory(error);
}

static bool note_names(Survey *survey, Readings readings) {
    for (Span span = readings_find(readings, READING_OF_NAMES); span.left;) {
        uint64_t key = get_number(&span, 8);
        size_t length = span.failed ? 0 : strnlen((const char *)span.next, span.left);
        const char *name = (const char *)get_bytes(&span, length + 1);
        if (!name || survey->names.count == PACK_MAX_IMAGES)
            break;
        char *copy =
            key && !key_map_get(&survey->names, key) ? strndup(name, PIECE_NAME_SIZE) : NULL;
        if (copy && !key_map_put(&survey->names, key, copy)) {
            free(copy);
            return false;
        }
    }
    return true;
}

// A frame is noted when the next replaces it, since only then is it known how long it lasted.
static bool watch(Survey *survey, Source *source, const Listener *listener, Error *error) {
    const Frame *shown = NULL;
    uint32_t vbl = 0;
    Tick tick;
    SourceResult result;
    bool done = true;
    while (done && (result = source->next(source, &(Input){0}, 0, &tick, error)) == SOURCE_TICK) {
        vbl = tick.vbl;
        if (!tick.frame)
            continue;
        done = (note_names(survey, tick.readings) || error_no_memory(error)) &&
               note_frame(survey, shown, vbl, error) &&
               tell_progress(listener, "reading VBL", (int)vbl, 0, error);
        frame_release(shown);
        shown = frame_retain(tick.frame);
    }
    done = done && result == SOURCE_ENDED && note_frame(survey, shown, vbl + 1, error);
    frame_release(shown);
    return done;
}

static bool choose_palettes(const Survey *survey, Error *error) {
    EACH(Piece *, each, survey->catalogue->pieces) {
        Piece *piece = *each;
        if (piece->palette || piece->image->format != IMAGE_INDEXED)
            continue;
        const Colour *colours;
        int count =
            palette_log_colours(&survey->palettes, &survey->sights[piece->views->number], &colours);
        piece->palette = catalogue_palette(survey->catalogue, colours, count, error);
        if (!piece->palette)
            return false;
    }
    return true;
}

bool survey_source(Catalogue *catalogue, Source *source, const FrameWatcher *watcher,
                   const Listener *listener, Error *error) {
    Survey survey = {.catalogue = catalogue,
                     .watcher = watcher,
                     .sights = calloc(PACK_MAX_IMAGES, sizeof(Sight))};
    if (!survey.sights)
        return error_no_memory(error);
    bool done = watch(&survey, source, listener, error) && choose_palettes(&survey, error) &&
                ((maps_finish(&survey.maps) && maps_join(&survey.maps, catalogue)) ||
                 error_no_memory(error)) &&
                mosaics_lay_out(catalogue, &survey.maps, &survey.palettes, error) &&
                atlas_lay_out(catalogue, error);
    palette_log_free(&survey.palettes);
    sieve_free(&survey.sieve);
    figures_free(&survey.figures);
    maps_free(&survey.maps);
    free(survey.sights);
    for (size_t i = 0; i < survey.names.capacity; i++)
        if (survey.names.slots[i].key)
            free(survey.names.slots[i].value);
    key_map_free(&survey.names);
    return done;
}
