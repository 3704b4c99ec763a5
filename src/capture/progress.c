#include "capture/progress.h"

#include "base/hash.h"

static void forget_waiting(Progress *progress, int count) {
    for (int i = 0; i < count; i++)
        sheet_release(progress->waiting[i]);
    progress->waiting_count -= count;
    for (int i = 0; i < progress->waiting_count; i++)
        progress->waiting[i] = progress->waiting[i + count];
}

static void release_sheets(Progress *progress) {
    forget_waiting(progress, progress->waiting_count);
    sheet_release(progress->newest);
    sheet_release(progress->shown);
    progress->newest = progress->shown = NULL;
}

void progress_free(Progress *progress) {
    release_sheets(progress);
    buffer_free(&progress->pending.commands);
}

bool progress_fork(Progress *ahead, const Progress *real) {
    release_sheets(ahead);
    Buffer own = ahead->pending.commands;
    own.size = 0;
    *ahead = *real;
    ahead->is_ahead = true;
    ahead->pending.commands = own;
    sheet_retain(ahead->newest);
    sheet_retain(ahead->shown);
    for (int i = 0; i < ahead->waiting_count; i++)
        sheet_retain(ahead->waiting[i]);
    return buffer_append(&ahead->pending.commands, real->pending.commands.bytes,
                         real->pending.commands.size);
}

bool progress_turn_to(Progress *progress, uint32_t buffer) {
    int found = progress->waiting_count - 1;
    while (found >= 0 && progress->waiting[found]->buffer != buffer)
        found--;
    if (found < 0 && (!progress->shown || progress->shown->buffer == buffer))
        return false;
    sheet_release(progress->shown);
    progress->shown = found < 0 ? NULL : sheet_retain(progress->waiting[found]);
    forget_waiting(progress, found + 1);
    progress->step++;
    return true;
}

bool progress_finish_sheet(Progress *progress, uint32_t buffer, ImagePool *pool, Error *error) {
    Sheet *sheet = sheet_create(&progress->pending.commands, buffer, progress->newest, pool, error);
    if (!sheet)
        return false;
    pending_present(&progress->pending, buffer);
    sheet_release(progress->newest);
    progress->newest = sheet;
    if (progress->waiting_count == MOST_WAITING)
        forget_waiting(progress, 1);
    progress->waiting[progress->waiting_count++] = sheet_retain(sheet);
    return true;
}

// The same description as before is no news, and a retouch is none to a run ahead.
bool progress_take_description(Progress *progress, const Screen *screen, ImagePool *pool,
                               bool *turned, Error *error) {
    size_t offset = 0;
    const Command *last;
    while ((last = command_next(screen->commands, screen->commands_size, &offset)) &&
           last->kind < COMMAND_PRESENT)
        continue;
    const Buffer commands = {(uint8_t *)screen->commands, last ? offset - last->size : offset};
    bool steps = !progress->shown || !last || last->kind == COMMAND_PRESENT;
    uint64_t description = XXH3_64bits(commands.bytes, commands.size);
    *turned = !progress->shown || description != progress->description;
    progress->description = description;
    *turned &= steps || !progress->is_ahead;
    if (!*turned)
        return true;
    Sheet *sheet = sheet_create(&commands, 0, progress->shown, pool, error);
    sheet_release(progress->shown);
    progress->shown = sheet;
    progress->step += steps;
    return sheet != NULL;
}

Frame progress_draft_frame(const Progress *progress, const Screen *screen) {
    Frame draft = progress->shown ? *progress->shown->drawn : (Frame){0};
    draft.time = screen->time;
    draft.vbl = screen->vbl;
    draft.step = progress->step;
    draft.scene.width = screen->width;
    draft.scene.height = screen->height;
    draft.scene.pixel_shape = screen->pixel_shape;
    draft.scene.backdrop = screen->palette[0];
    draft.scene.palette = screen->palette;
    draft.scene.colour_count = screen->colour_count;
    return draft;
}
