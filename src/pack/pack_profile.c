#include "pack/pack_profile.h"

#include "base/file.h"
#include "base/phrase.h"

#include <string.h>

#define MODULE_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

static const char *text_at(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

const char *pack_profile_name(const json_t *manifest) {
    const char *name = text_at(manifest, "profile");
    return name && *name && *name != '.' && !strpbrk(name, "/\\") ? name : NULL;
}

bool pack_profile_fits(const json_t *manifest, const json_t *about) {
    const char *wanted = pack_profile_name(manifest), *used = text_at(about, "profile"),
               *ours = text_at(manifest, "profile_fingerprint"),
               *theirs = text_at(about, "profile_fingerprint");
    return !wanted || strcmp(wanted, used ? basename(used) : NO_PROFILE) == 0 ||
           (ours && theirs && strcmp(ours, theirs) == 0);
}

bool pack_profile_read(Archive *archive, const char *name, Buffer *contents, Error *error) {
    return archive_read(archive, phrase_of(PACK_PROFILE_FOLDER "/%s", name).text,
                        LARGEST_PROFILE_FILE, contents, error);
}

static bool list_modules(const char *text, Phrase *files, int *count, Error *error) {
    while ((text = strstr(text, "require"))) {
        text += strlen("require");
        text += strspn(text, "( \t\r\n");
        int length = *text == '"' || *text == '\'' ? (int)strspn(text + 1, MODULE_LETTERS) : 0,
            place = 0;
        Phrase file = phrase_of("lib/%.*s.lua", length, length ? text + 1 : "");
        while (place < *count && strcmp(files[place].text, file.text) != 0)
            place++;
        if (!length || place < *count)
            continue;
        if (*count == MOST_PROFILE_FILES)
            return error_set(error, ERROR_LIMIT, "a pack's profile has at most %d files",
                             MOST_PROFILE_FILES);
        files[(*count)++] = file;
    }
    return true;
}

bool pack_profile_copy(const char *name, const ProfileCopier *copier, Error *error) {
    Phrase files[MOST_PROFILE_FILES] = {phrase_of("%s", name)};
    bool done = true;
    for (int next = 0, count = 1; done && next < count; next++) {
        Buffer text = {0};
        if (copier->read(copier->context, files[next].text, &text, error))
            done = list_modules((const char *)text.bytes, files, &count, error) &&
                   copier->write(copier->context, files[next].text, &text, error);
        else
            done = next && error->code == ERROR_FILE;
        buffer_free(&text);
    }
    return done;
}
