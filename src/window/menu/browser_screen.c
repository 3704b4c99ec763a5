// Chooses a file or a folder. The desktop's own dialogue could not be used with a controller.
#include "window/menu/screens.h"

#include "base/folders.h"

#include <dirent.h>
#include <errno.h>

typedef struct {
    char *name, *shown, *plain, *order;
    bool is_folder;
} Entry;

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->name);
    g_free(entry->shown);
    g_free(entry->plain);
    g_free(entry->order);
    g_free(entry);
}

static int folders_first(const void *a, const void *b) {
    const Entry *first = *(Entry *const *)a, *second = *(Entry *const *)b;
    return first->is_folder != second->is_folder ? second->is_folder - first->is_folder
                                                 : strcmp(first->order, second->order);
}

static void add_entry(Browser *browser, const struct dirent *file) {
    g_autofree char *path = g_build_filename(browser->folder, file->d_name, NULL);
    bool is_folder =
        file->d_type == DT_DIR || (file->d_type != DT_REG && g_file_test(path, G_FILE_TEST_IS_DIR));
    const char *endings = browser->endings;
    if (file->d_name[0] == '.' ||
        !(is_folder || (endings && (!*endings || path_ends_with_any(file->d_name, endings)))))
        return;
    Entry entry = {g_strdup(file->d_name), g_utf8_make_valid(file->d_name, -1),
                   .is_folder = is_folder};
    entry.plain = search_form(entry.shown);
    entry.order = g_utf8_collate_key_for_filename(entry.plain, -1);
    g_ptr_array_add(browser->entries, g_memdup2(&entry, sizeof entry));
}

static void leave(App *app) {
    g_clear_pointer(&app->menu.browser.entries, g_ptr_array_unref);
    g_clear_pointer(&app->menu.browser.trouble, g_free);
}

static void go_to(App *app, const char *folder) {
    Browser *browser = &app->menu.browser;
    char *whole = g_canonicalize_filename(folder, browser->folder);
    leave(app);
    g_free(browser->folder);
    browser->folder = whole;
    browser->entries = g_ptr_array_new_with_free_func(free_entry);
    DIR *files = opendir(whole);
    if (!files)
        browser->trouble = g_strdup_printf("This folder cannot be read: %s.", g_strerror(errno));
    for (const struct dirent *file; files && (file = readdir(files));)
        add_entry(browser, file);
    if (files)
        closedir(files);
    g_ptr_array_sort(browser->entries, folders_first);
    *menu_focus(&app->menu) = (Focus){0};
    app->menu.is_built = false;
}

static const char *home_folder(void) {
    return folder_from("HOME") ? folder_from("HOME") : "/";
}

static void go_to_place(void *app, const Item *item, int step) {
    (void)step;
    go_to(app, item->data);
}

// It takes the folder itself if the item has no entry.
static void choose(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    const Entry *entry = item->data;
    g_autofree char *path =
        g_build_filename(app->menu.browser.folder, entry ? entry->name : NULL, NULL);
    if (entry && entry->is_folder) {
        go_to(app, path);
        return;
    }
    menu_pop(app);
    app->menu.browser.choose(app, path);
}

// A letter leads to the next name that begins with it.
static void jump_to(App *app, const char *letter) {
    g_autofree char *plain = g_utf8_validate(letter, -1, NULL) ? search_form(letter) : NULL;
    const Page *page = menu_page(app);
    Focus *focus = menu_focus(&app->menu);
    for (int i = 1; plain && i <= page_count(page); i++) {
        int index = (focus->index + i) % page_count(page);
        const Item *item = page_item(page, index);
        if (item->kind == ITEM_ROW && g_str_has_prefix(((const Entry *)item->data)->plain, plain)) {
            focus_set(focus, page, index, true);
            app->menu.is_drawn = false;
            return;
        }
    }
}

static bool take_event(App *app, const SDL_Event *event) {
    bool goes_up = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_BACKSPACE;
    if (goes_up)
        go_to(app, "..");
    if (event->type == SDL_TEXTINPUT)
        jump_to(app, event->text.text);
    return goes_up;
}

static void build(App *app, Page *page) {
    const Browser *browser = &app->menu.browser;
    page_begin(page, browser->title);
    page->subtitle = page_text(page, "%s", browser->folder);
    if (browser->folder_label)
        page_add(page, (Item){ITEM_BUTTON, browser->folder_label, .is_first = true, .act = choose});
    page_add(page, (Item){ITEM_BUTTON, "Up", .act = go_to_place, .data = ".."});
    page_add(page, (Item){ITEM_BUTTON, "Home", .act = go_to_place, .data = home_folder()});
    page_add(page, (Item){ITEM_BUTTON, "Computer", .help = "Other drives are in media, mnt or run.",
                          .act = go_to_place, .data = "/"});
    for (guint i = 0; i < browser->entries->len; i++) {
        const Entry *entry = browser->entries->pdata[i];
        page_add(page,
                 (Item){ITEM_ROW, entry->shown, .mark = entry->is_folder ? MARK_OPENS : MARK_NONE,
                        .is_first = true, .act = choose, .data = entry});
    }
    if (browser->trouble)
        page_add(page, (Item){ITEM_TEXT, browser->trouble});
    else if (!browser->entries->len)
        page_add(page,
                 (Item){ITEM_TEXT, browser->endings ? "No file of that kind is in this folder."
                                                    : "No other folder is in this one."});
}

static const MenuScreen browser_screen = {build, .leave = leave, .take_event = take_event,
                                          .takes_text = true};

void browse(App *app, Browser browser, const char *start) {
    g_autofree char *last = app->menu.browser.folder;
    app->menu.browser = browser;
    menu_push(app, &browser_screen);
    go_to(app, start ? start : last ? last : home_folder());
}
