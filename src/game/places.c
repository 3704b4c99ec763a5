// The file for a fingerprint has texts that each end with a zero: a signature, a name, and paths.
#include "game/places.h"

#include "base/folders.h"
#include "base/output.h"
#include "base/phrase.h"

#include <argz.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SIGNATURE "burnish places 1"

enum { LARGEST_FILE = 4 << 20, NAME_AT = 1, FIRST_PLACE_AT = 2 };

static const OutputKind places_kind = {"not a list of places", .signature = SIGNATURE};

// NULL past the last.
static const char *text_at(const Buffer *texts, int index) {
    const char *text = NULL;
    do
        text = argz_next((const char *)texts->bytes, texts->size, text);
    while (text && index-- > 0);
    return text;
}

// A user with no home has no places.
static bool find_file(char path[PATH_MAX], const char *fingerprint) {
    return (folder_from("XDG_DATA_HOME") || folder_from("HOME")) && !strchr(fingerprint, '/') &&
           user_path(path, phrase_of("places/%s", fingerprint).text, &(Error){0});
}

// Leaves the buffer empty unless the file is there, and ours.
static void read_texts(const char *path, Buffer *texts) {
    if (file_read(path, LARGEST_FILE, texts, &(Error){0}) &&
        strcmp((const char *)texts->bytes, SIGNATURE) != 0)
        buffer_free(texts);
}

// A file that has moved keeps its number, since it takes the first place that is now empty.
static int choose_place(const Buffer *texts, const char *whole) {
    int count = 0, vacant = -1;
    for (const char *place; (place = text_at(texts, FIRST_PLACE_AT + count)); count++) {
        if (strcmp(place, whole) == 0)
            return count;
        if (vacant < 0 && access(place, F_OK) != 0)
            vacant = count;
    }
    return vacant < 0 ? count : vacant;
}

static void add_text(Buffer *texts, const char *text) {
    buffer_append(texts, text, strlen(text) + 1);
}

int places_note(const char *fingerprint, const char *name, const char *path) {
    char file[PATH_MAX], whole[PATH_MAX];
    Error ignored;
    if (!find_file(file, fingerprint) || !path_whole(whole, path) ||
        !folder_make_for(file, &ignored))
        return 0;
    int lock = folder_lock_for(file, &ignored);
    Buffer old = {0}, new = {0};
    read_texts(file, &old);
    int chosen = choose_place(&old, whole);
    add_text(&new, SIGNATURE);
    add_text(&new, *name || !text_at(&old, NAME_AT) ? name : text_at(&old, NAME_AT));
    for (int i = 0; i == chosen || text_at(&old, FIRST_PLACE_AT + i); i++)
        add_text(&new, i == chosen ? whole : text_at(&old, FIRST_PLACE_AT + i));
    if (!new.failed && !file_holds(file, new.bytes, new.size))
        output_write(file, &places_kind, new.bytes, new.size, &ignored);
    buffer_free(&old);
    buffer_free(&new);
    if (lock >= 0)
        close(lock);
    return chosen;
}

bool places_try(const char *fingerprint, int first, bool (*takes)(const char *path, void *context),
                void *context) {
    char file[PATH_MAX];
    Buffer texts = {0};
    if (find_file(file, fingerprint))
        read_texts(file, &texts);
    const char *likely = first >= 0 ? text_at(&texts, FIRST_PLACE_AT + first) : NULL, *place;
    bool taken = likely && takes(likely, context);
    for (int i = 0; !taken && (place = text_at(&texts, FIRST_PLACE_AT + i)); i++)
        taken = place != likely && takes(place, context);
    buffer_free(&texts);
    return taken;
}

static bool names_game(const char *fingerprint, const char *name) {
    char file[PATH_MAX];
    Buffer texts = {0};
    if (find_file(file, fingerprint))
        read_texts(file, &texts);
    bool named = texts.size && strcasecmp(fingerprint, name) == 0;
    const char *text;
    for (int i = NAME_AT; !named && (text = text_at(&texts, i)); i++)
        named = strcasecmp(i == NAME_AT ? text : basename(text), name) == 0;
    buffer_free(&texts);
    return named;
}

bool places_know_game(const char *name) {
    char folder[PATH_MAX];
    DIR *entries = find_file(folder, "") ? opendir(folder) : NULL;
    bool known = false;
    for (const struct dirent *entry; entries && !known && (entry = readdir(entries));)
        known = names_game(entry->d_name, name);
    if (entries)
        closedir(entries);
    return known;
}
