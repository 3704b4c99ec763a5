#include "collection/scanner.h"

#include "base/clock.h"
#include "collection/library.h"

#include <fcntl.h>
#include <fts.h>
#include <pthread.h>
#include <unistd.h>

// Seconds. The wait doubles after each, since all that was found is sorted again.
static const double first_news = 0.05, longest_silence = 2;

struct Scanner {
    atomic_int users; // the thread and the caller; the last frees it

    // The thread's.
    char **folders;
    GPtrArray *games;
    GHashTable *seen;  // folders, which links and nested ones of the list lead to again
    GString *of_cores; // endings
    char *trouble;
    double next_news, silence;

    pthread_mutex_t lock;
    Finds news;
};

char *search_form(const char *text) {
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *parts = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    for (const char *c = parts; c && *c; c = g_utf8_next_char(c))
        if (!g_unichar_ismark(g_utf8_get_char(c)))
            g_string_append_unichar(plain, g_utf8_get_char(c));
    return g_string_free(plain, false);
}

bool search_matches(const char *plain, char *const *words) {
    while (*words && strstr(plain, *words))
        words++;
    return !*words;
}

static void free_game(void *data) {
    FoundGame *game = data;
    g_free(game->path);
    g_free(game->title);
    g_free(game->remark);
    g_free(game->plain);
    g_free(game->order);
    g_free(game->shown_path);
    g_free(game);
}

void finds_free(Finds *finds) {
    if (finds->games)
        g_ptr_array_unref(finds->games);
    g_free(finds->trouble);
    *finds = (Finds){0};
}

static int by_title(const void *a, const void *b) {
    const FoundGame *first = *(FoundGame *const *)a, *second = *(FoundGame *const *)b;
    int order = strcmp(first->order, second->order);
    return order ? order : strcmp(first->path, second->path);
}

static void publish(Scanner *scanner, bool is_complete) {
    g_ptr_array_sort(scanner->games, by_title);
    Finds finds = {g_ptr_array_new(), is_complete, g_strdup(scanner->trouble)};
    g_ptr_array_extend(finds.games, scanner->games, NULL, NULL);
    pthread_mutex_lock(&scanner->lock);
    finds_free(&scanner->news);
    scanner->news = finds;
    pthread_mutex_unlock(&scanner->lock);
    scanner->silence = fmin(2 * scanner->silence, longest_silence);
    scanner->next_news = clock_now() + scanner->silence;
}

// Some cores take endings that documents have too, such as .md.
static bool is_binary(const char *path) {
    char start[512];
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t size = file >= 0 ? read(file, start, sizeof start) : 0;
    if (file >= 0)
        close(file);
    return size > 0 && memchr(start, 0, (size_t)size);
}

static bool is_game(const Scanner *scanner, const FTSENT *file) {
    if (path_ends_with(file->fts_name, ".gz")) {
        g_autofree char *inner = g_strndup(file->fts_name, file->fts_namelen - strlen(".gz"));
        return path_ends_with_any(inner, GAME_FILES);
    }
    return path_ends_with_any(file->fts_name, GAME_FILES) ||
           (path_ends_with_any(file->fts_name, scanner->of_cores->str) &&
            is_binary(file->fts_path));
}

static void add_game(Scanner *scanner, const FTSENT *file) {
    g_autofree char *ending = g_ascii_strup(path_ending(file->fts_name) + 1, -1);
    g_autofree char *parent = g_path_get_dirname(file->fts_path);
    g_autofree char *folder = g_utf8_make_valid(basename(parent), -1);
    FoundGame game = {g_strdup(file->fts_path), title_of_file(file->fts_name),
                      g_strdup_printf("%s  ·  %s", ending, folder)};
    g_autofree char *words = g_strconcat(game.title, ".", ending, NULL);
    game.shown_path = g_utf8_make_valid(game.path, -1);
    game.plain = search_form(words);
    game.order = g_utf8_collate_key_for_filename(game.plain, -1);
    g_ptr_array_add(scanner->games, g_memdup2(&game, sizeof game));
}

static bool is_new_folder(Scanner *scanner, const FTSENT *folder) {
    return g_hash_table_add(scanner->seen,
                            g_strdup_printf("%ju %ju", (uintmax_t)folder->fts_statp->st_dev,
                                            (uintmax_t)folder->fts_statp->st_ino));
}

// False once no more are wanted.
static bool visit(Scanner *scanner, FTS *walk, FTSENT *entry) {
    bool is_named = entry->fts_level == FTS_ROOTLEVEL,
         is_hidden = !is_named && entry->fts_name[0] == '.';
    if (entry->fts_info == FTS_D && (is_hidden || !is_new_folder(scanner, entry)))
        fts_set(walk, entry, FTS_SKIP);
    if (is_named && entry->fts_errno && !scanner->trouble)
        scanner->trouble = g_strdup_printf("The folder %s cannot be read: %s.", entry->fts_path,
                                           g_strerror(entry->fts_errno));
    if (entry->fts_info != FTS_F || is_hidden || !is_game(scanner, entry))
        return true;
    if (scanner->games->len == MOST_FOUND_GAMES) {
        g_free(scanner->trouble);
        scanner->trouble = g_strdup_printf("Only the first %d games are listed.", MOST_FOUND_GAMES);
        return false;
    }
    add_game(scanner, entry);
    return true;
}

static void list_endings_of_cores(Scanner *scanner) {
    json_t *cores = machine_kind_of_cores()->list_cores(), *core;
    size_t at;
    json_array_foreach(cores, at, core) {
        g_string_append_printf(scanner->of_cores, "%s%s", at ? " " : "",
                               json_text_at(core, "endings"));
    }
    json_decref(cores);
}

void scanner_close(Scanner *scanner) {
    if (!scanner || --scanner->users)
        return;
    finds_free(&scanner->news);
    g_strfreev(scanner->folders);
    g_ptr_array_unref(scanner->games);
    g_hash_table_unref(scanner->seen);
    g_string_free(scanner->of_cores, true);
    g_free(scanner->trouble);
    g_free(scanner);
}

static void *scan(void *context) {
    Scanner *scanner = context;
    FTS *walk = *scanner->folders ? fts_open(scanner->folders, FTS_LOGICAL, NULL) : NULL;
    if (walk)
        list_endings_of_cores(scanner);
    for (FTSENT *entry;
         walk && scanner->users > 1 && (entry = fts_read(walk)) && visit(scanner, walk, entry);)
        if (clock_now() >= scanner->next_news)
            publish(scanner, false);
    if (walk)
        fts_close(walk);
    publish(scanner, true);
    scanner_close(scanner);
    return NULL;
}

Scanner *scanner_start(char **folders) {
    Scanner *scanner = g_new(Scanner, 1);
    *scanner = (Scanner){2,
                         folders,
                         g_ptr_array_new_with_free_func(free_game),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         g_string_new(NULL),
                         .next_news = clock_now() + first_news,
                         .silence = first_news,
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    g_thread_unref(g_thread_new("scanner", scan, scanner));
    return scanner;
}

bool scanner_poll(Scanner *scanner, Finds *finds) {
    pthread_mutex_lock(&scanner->lock);
    Finds news = scanner->news;
    scanner->news = (Finds){0};
    pthread_mutex_unlock(&scanner->lock);
    if (!news.games)
        return false;
    finds_free(finds);
    *finds = news;
    return true;
}
