#include "machine/playlist.h"

#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

// A bar is followed by the disk's label.
static bool add_line(Playlist *playlist, char *line, const char *path, Error *error) {
    line += strspn(line, " \t");
    size_t length = *line == '#' ? 0 : strcspn(line, "|");
    while (length && strchr(" \t", line[length - 1]))
        length--;
    if (!length)
        return true;
    if (playlist->count == MOST_DISKS)
        return error_set(error, ERROR_LIMIT, "%s lists more than %d disks", path, MOST_DISKS);
    for (char *slash = line; (slash = strchr(slash, '\\'));)
        *slash = '/';
    int folder = *line == '/' ? 0 : (int)(basename(path) - path);
    return snprintf(playlist->paths[playlist->count++], PATH_MAX, "%.*s%.*s", folder, path,
                    (int)length, line) < PATH_MAX ||
           error_set(error, ERROR_LIMIT, "%s has a line that is too long for a file's name", path);
}

bool playlist_read(Playlist *playlist, const char *path, Error *error) {
    Buffer file = {0};
    if (!file_read(path, LARGEST_FILE, &file, error))
        return false;
    char *text = (char *)file.bytes;
    bool done = strlen(text) == file.size ||
                error_set(error, ERROR_FORMAT, "%s is not plain text; save it as UTF-8", path);
    playlist->count = 0;
    for (text += byte_order_mark_size(text); done && text;)
        done = add_line(playlist, strsep(&text, "\r\n"), path, error);
    buffer_free(&file);
    return done && (playlist->count || error_set(error, ERROR_FORMAT, "%s lists no disk", path));
}
