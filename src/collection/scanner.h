// Finds the games in folders and all below them, on a thread of its own. It goes by their names,
// and opens none whose ending is known.
#pragma once

#include <stdbool.h>

#include <glib.h>

enum { MOST_FOUND_GAMES = 100000 };

// All but the path are UTF-8.
typedef struct {
    char *path, *title;
    char *remark; // its kind and its folder
    char *plain;  // as search_form has its title and its ending
    char *order, *shown_path;
} FoundGame;

typedef struct {
    GPtrArray *games; // FoundGames in the order of their titles, which last as long as the scanner
    bool is_complete;
    char *trouble; // the first folder that cannot be read, or the limit; or NULL
} Finds;

typedef struct Scanner Scanner;

// Takes the list of folders over.
Scanner *scanner_start(char **folders);
// Replaces `finds`, which may be zeroed, if there are newer ones. Never waits for the disk.
bool scanner_poll(Scanner *scanner, Finds *finds);
// Accepts NULL. It does not wait for the disk either: the thread ends by itself.
void scanner_close(Scanner *scanner);
void finds_free(Finds *finds);

// Without letter case and accents. Free it with g_free.
char *search_form(const char *text);
// Whether each of the words is in `plain`. Both are in search form.
bool search_matches(const char *plain, char *const *words);
