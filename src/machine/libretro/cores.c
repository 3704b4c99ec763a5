#include "machine/libretro/cores.h"

#include "base/folders.h"
#include "machine/kind.h"
#include "machine/libretro/core_info.h"
#include "machine/libretro/systems.h"
#include "machine/libretro/worker.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NAME_ENDING "_libretro"

enum { UNLISTED = 1000 }; // a rank after those of a system's own list

typedef struct {
    Phrase name;
    char file[PATH_MAX];
    int rank; // for the game in question; the least is the best
} Core;

typedef struct {
    Phrase title, endings; // the second with spaces between
    Phrase system;         // empty if that is not known
    bool plays_games, wants_gpu;
} Description;

Phrase core_name_of(const char *file) {
    Phrase name = phrase_in_lower_case(basename(file));
    for (char *dash = name.text; (dash = strchr(dash, '-'));)
        *dash = '_';
    if (path_ends_with(name.text, ".so"))
        name.text[strlen(name.text) - strlen(".so")] = 0;
    if (path_ends_with(name.text, NAME_ENDING))
        name.text[strlen(name.text) - strlen(NAME_ENDING)] = 0;
    return name;
}

static const Core *find_named(const Buffer *cores, const char *name) {
    EACH(Core, core, *cores) {
        if (strcmp(core->name.text, name) == 0)
            return core;
    }
    return NULL;
}

static int is_core(const struct dirent *entry) {
    return path_ends_with(entry->d_name, NAME_ENDING ".so");
}

// Of several with one name, the first.
static Buffer list_installed(void) {
    Buffer cores = {0}, folders = core_folders(FOLDERS_OF_CORES);
    EACH(Folder, folder, folders) {
        struct dirent **entries = NULL;
        for (int i = 0, count = scandir(folder->path, &entries, is_core, alphasort); i < count;
             i++) {
            Core core = {core_name_of(entries[i]->d_name)};
            if (!find_named(&cores, core.name.text) &&
                path_join(core.file, folder->path, entries[i]->d_name, &(Error){0}))
                buffer_append(&cores, &core, sizeof core);
            free(entries[i]);
        }
        free(entries);
    }
    buffer_free(&folders);
    return cores;
}

static Description ask(const char *file) {
    Host host;
    Error error;
    Worker *worker = host_start(&host, file, NULL, &error);
    Description description = {phrase_of("%s", worker ? host.name.text : error.message),
                               .plays_games = worker};
    if (worker)
        description.endings = MAILBOX_TEXT(host.mailbox->endings);
    worker_release(worker);
    host_stop(&host);
    return description;
}

// Some cores play films and music, or show pictures.
static Description describe(const char *file) {
    CoreInfo info = core_info_read(file);
    Phrase category = config_value(&info, "categories");
    Description description = {
        config_value(&info, "display_name"), config_value(&info, "supported_extensions"),
        config_value(&info, "systemid"),
        !category.text[0] || strstr(category.text, "Emulator") ||
            strstr(category.text, "Computer") || strstr(category.text, "Game"),
        strcmp(config_value(&info, "hw_render").text, "true") == 0};
    if (!info.size)
        description = ask(file);
    core_info_free(&info);
    for (char *bar = description.endings.text; (bar = strchr(bar, '|'));)
        *bar = ' ';
    return description;
}

// Where to get a core that is not there.
static Phrase advice(const char *core, const char *package) {
    char own[PATH_MAX] = "";
    user_path(own, "cores", &(Error){0});
    return package
               ? phrase_of("on Debian or Ubuntu: apt install %s", package)
               : phrase_of("get it with RetroArch, or put %s" NAME_ENDING ".so into %s", core, own);
}

bool core_find_by_name(const char *name, char file[PATH_MAX], Error *error) {
    Buffer cores = list_installed();
    Phrase plain = core_name_of(name);
    const Core *core = find_named(&cores, plain.text);
    if (core)
        memcpy(file, core->file, PATH_MAX);
    buffer_free(&cores);
    return core || error_set(error, ERROR_MISSING,
                             "the core %s is not installed; %s. --core also takes its file",
                             plain.text, advice(plain.text, package_of_core(plain.text)).text);
}

bool core_find_chosen(const char *chosen, char file[PATH_MAX], Error *error) {
    if (!names_a_library(chosen))
        return core_find_by_name(chosen, file, error);
    return (path_whole(file, chosen) && access(file, R_OK) == 0) ||
           error_set(error, ERROR_FILE, "cannot read %s: %m", chosen);
}

static int rank_for(const System *system, const char *name) {
    const char *next = system ? system->cores : "";
    for (int rank = 0; *next; rank++) {
        size_t length = strcspn(next, " ");
        if (length == strlen(name) && strncmp(next, name, length) == 0)
            return rank;
        next += length + (next[length] != 0);
    }
    return UNLISTED;
}

static bool refuse_game(const char *game, const System *system, Error *error) {
    if (!system)
        return error_set(error, ERROR_MISSING, "no core that is installed takes %s", game);
    Phrase best = phrase_of("%.*s", (int)strcspn(system->cores, " "), system->cores);
    return error_set(error, ERROR_MISSING, "%s needs a libretro core for %s, such as %s; %s", game,
                     system->title, best.text, advice(best.text, system->package).text);
}

bool core_find_for_game(const char *game, char file[PATH_MAX], const Listener *listener,
                        Error *error) {
    Buffer cores = list_installed();
    const System *system = system_of_file(game);
    const Core *best = NULL;
    Phrase takers = {0}, first_system = {0};
    bool is_in_doubt = false;
    EACH(Core, core, cores) {
        Description description = describe(core->file);
        if (!description.plays_games || !path_ends_with_any(game, description.endings.text))
            continue;
        core->rank = rank_for(system, core->name.text) + description.wants_gpu * UNLISTED;
        first_system = best ? first_system : description.system;
        is_in_doubt |= strcmp(first_system.text, description.system.text) != 0;
        best = best && best->rank <= core->rank ? best : core;
        phrase_add(&takers, ", ", "%s", core->name.text);
    }
    if (best)
        memcpy(file, best->file, PATH_MAX);
    if (best && listener && is_in_doubt && (!system || system->is_computer))
        tell_note(listener, "this runs in %s; --core chooses among %s", best->name.text,
                  takers.text);
    buffer_free(&cores);
    return best || refuse_game(game, system, error);
}

json_t *cores_describe(void) {
    Buffer cores = list_installed();
    json_t *list = json_array();
    EACH(Core, core, cores) {
        Description description = describe(core->file);
        json_list_add(&list, json_pack("{so so so so}", "name", json_of_text(core->name.text),
                                       "title", json_of_text(description.title.text), "endings",
                                       json_of_text(description.endings.text), "file",
                                       json_of_text(core->file)));
    }
    buffer_free(&cores);
    return list;
}
