#include "game/history.h"

#include <unistd.h>

History history_open(const InputScript *past) {
    History history = {tmpfile()};
    for (int i = 0; i < BUFFER_COUNT(past->changes, InputChange); i++) {
        const InputChange *change = &BUFFER_ITEMS(past->changes, InputChange)[i];
        history_add(&history, change->vbl, &change->input);
    }
    return history;
}

void history_close(History *history) {
    if (history->file)
        fclose(history->file);
}

void history_add(History *history, uint32_t vbl, const Input *input) {
    if (history->file && !input_equal(&history->held, input))
        fwrite(&(InputChange){vbl, *input}, sizeof(InputChange), 1, history->file);
    history->held = *input;
}

void history_cut(History *history, const InputScript *all, uint32_t vbl) {
    long kept = 0;
    history->held = (Input){0};
    EACH(InputChange, change, all->changes) {
        kept += change->vbl < vbl;
        history->held = change->vbl < vbl ? change->input : history->held;
    }
    fseek(history->file, kept * (long)sizeof(InputChange), SEEK_SET);
}

bool history_read(const History *history, InputScript *script, Error *error) {
    FILE *file = history->file;
    off_t size = file && fflush(file) == 0 && !ferror(file) ? ftello(file) : -1;
    void *changes = size < 0 ? NULL : buffer_extend(&script->changes, size);
    if (size >= 0 && !changes)
        return error_no_memory(error);
    return (changes && pread(fileno(file), changes, size, 0) == size) ||
           error_set(error, ERROR_FILE, "cannot keep the inputs so far in a temporary file");
}
