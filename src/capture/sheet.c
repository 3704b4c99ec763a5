#include "capture/sheet.h"

#include "stream/surround.h"

#include <stdlib.h>

enum { SPARE_QUADS = 64 };

static bool take_images(Quad *quad, const Command *command, ImagePool *pool, Buffer *scratch) {
    const int margins = 2 * QUAD_CONTEXT_MARGIN;
    const uint8_t *pixels = command_image(command, scratch);
    if (pixels)
        quad->image =
            image_pool_get(pool, command->format, command->width, command->height, pixels);
    if (command->has_context)
        quad->context = image_pool_get(pool, command->format, command->width + margins,
                                       command->height + margins, command_payload(command));
    return pixels && quad->image && (quad->context || !command->has_context);
}

static bool add_quad(Sheet *sheet, Buffer *quads, const Command *command, ImagePool *pool,
                     Buffer *scratch) {
    Quad quad = command->quad;
    if (command->width && !take_images(&quad, command, pool, scratch))
        return false;
    Box box = command->beneath;
    Beneath beneath = {box, sheet->beneath_pixels.size};
    size_t area = box_is_empty(box) ? 0 : (size_t)(box.right - box.left) * (box.bottom - box.top);
    return buffer_append(quads, &quad, sizeof quad) &&
           buffer_append(&sheet->hooks, &command->hook.address, sizeof(uint32_t)) &&
           buffer_append(&sheet->beneath, &beneath, sizeof beneath) &&
           buffer_append(&sheet->beneath_pixels, command_beneath(command), area);
}

static bool gather(Sheet *sheet, Frame *draft, Buffer *quads, const Buffer *commands,
                   ImagePool *pool, Buffer *scratch) {
    size_t offset = 0;
    for (const Command *command;
         (command = command_next(commands->bytes, commands->size, &offset));) {
        if (command->kind == COMMAND_CUT)
            draft->cut = true;
        else if (command->kind == COMMAND_CONDITIONS)
            draft->scene.conditions = (const char *)command_payload(command);
        else if (command->kind == COMMAND_CAMERA)
            draft->cameras[command->number - 1] = (Camera){true, command->position};
        else if ((!command->buffer || command->buffer == sheet->buffer) &&
                 !add_quad(sheet, quads, command, pool, scratch))
            return false;
    }
    return true;
}

static bool fill(Sheet *sheet, const Buffer *commands, const Sheet *before, ImagePool *pool) {
    Frame draft = {0};
    Buffer list = {0}, scratch = {0};
    const Trail *trail = before ? &before->trail : &(Trail){0};
    // Growing step by step, in every frame, would leave the heap full of holes.
    size_t expected = before ? before->drawn->scene.quad_count + SPARE_QUADS : 0;
    buffer_set_capacity(&list, sizeof(Quad) * expected);
    buffer_set_capacity(&sheet->beneath, sizeof(Beneath) * expected);
    if (gather(sheet, &draft, &list, commands, pool, &scratch)) {
        Quad *quads = BUFFER_ITEMS(list, Quad);
        int count = BUFFER_COUNT(list, Quad);
        draft.scene.quads = quads;
        draft.scene.quad_count = count;
        if (match_quads(quads, count, trail, &sheet->trail) && surround_quads(quads, count, pool))
            sheet->drawn = frame_create(&draft);
    }
    buffer_free(&list);
    buffer_free(&scratch);
    return sheet->drawn != NULL;
}

Sheet *sheet_create(const Buffer *commands, uint32_t buffer, const Sheet *before, ImagePool *pool,
                    Error *error) {
    Sheet *sheet = malloc(sizeof *sheet);
    if (sheet) {
        *sheet = (Sheet){.references = 1, .buffer = buffer};
        if (fill(sheet, commands, before, pool))
            return sheet;
    }
    sheet_release(sheet);
    error_no_memory(error);
    return NULL;
}

Sheet *sheet_retain(Sheet *sheet) {
    if (sheet)
        sheet->references++;
    return sheet;
}

void sheet_release(Sheet *sheet) {
    if (!sheet || --sheet->references)
        return;
    frame_release(sheet->drawn);
    buffer_free(&sheet->beneath);
    buffer_free(&sheet->beneath_pixels);
    buffer_free(&sheet->hooks);
    trail_free(&sheet->trail);
    free(sheet);
}
