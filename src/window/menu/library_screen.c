// The library: recent games, the games in the player's folders, and a search of both.
#include "window/menu/screens.h"

#include "base/folders.h"
#include "collection/library.h"

enum { LONGEST_QUERY = 200 }; // bytes

static const char *const screen_keys[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
    "S", "T", "U", "V", "W", "X", "Y", "Z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

static Cover cover_of_place(const char *key) {
    char path[PATH_MAX];
    Cover cover = {0};
    if (find_left_state(path, key))
        checkpoint_read_cover(path, &cover);
    return cover;
}

static void forget_lists(LibraryView *view) {
    finds_free(&view->finds);
    scanner_close(view->scanner);
    g_clear_pointer(&view->recent, g_ptr_array_unref);
    EACH(Cover, cover, view->covers) {
        image_release(cover->picture);
    }
    buffer_free(&view->covers);
}

void library_read_again(App *app) {
    LibraryView *view = &app->menu.library;
    if (!menu_shows(&app->menu, &library_screen))
        return;
    forget_lists(view);
    view->scanner = scanner_start(library_folders(&app->library));
    view->recent = library_recent(&app->library);
    for (guint i = 0; i < view->recent->len; i++) {
        Cover cover = cover_of_place(((RecentGame *)view->recent->pdata[i])->key);
        if (!buffer_append(&view->covers, &cover, sizeof cover))
            image_release(cover.picture);
    }
    app->menu.is_built = false;
}

static const Image *read_own_picture(void) {
    char path[PATH_MAX];
    Bitmap bitmap = {0};
    const Image *image =
        own_path(path, OWN_GAME_PICTURE, &(Error){0}) && bitmap_read_png(&bitmap, path, &(Error){0})
            ? image_create(IMAGE_DIRECT, bitmap.width, bitmap.height, bitmap.pixels)
            : NULL;
    bitmap_free(&bitmap);
    return image;
}

static void enter(App *app) {
    app->menu.library =
        (LibraryView){.own_picture = read_own_picture(), .query = g_string_new(NULL)};
    library_read_again(app);
}

static void leave(App *app) {
    LibraryView *view = &app->menu.library;
    forget_lists(view);
    image_release(view->own_picture);
    g_string_free(view->query, true);
    *view = (LibraryView){0};
}

static void follow(App *app) {
    Menu *menu = &app->menu;
    if (scanner_poll(menu->library.scanner, &menu->library.finds))
        menu->is_built = false;
    if (menu->complaints.text[0])
        show_message(app, "Something is wrong", menu->complaints.text);
    menu->complaints.text[0] = 0;
}

void add_folder(App *app, const char *folder) {
    Error error;
    app_say(app, "The folder is in the library now");
    app_check_kept(app, library_set_folder(&app->library, folder, true, &error), &error);
    library_read_again(app);
}

void browse_for_folder(void *app, const Item *item, int step) {
    (void)item, (void)step;
    browse(app, (Browser){"Add a folder of games", NULL, "Add this folder", add_folder}, NULL);
}

static void browse_for_game(void *app, const Item *item, int step) {
    (void)item, (void)step;
    browse(app, (Browser){"Open a file", ANY_ENDING, NULL, offer_file}, NULL);
}

// With NULL, it deletes a letter.
static void type(App *app, const char *text) {
    GString *query = app->menu.library.query;
    if (!text && query->len)
        g_string_truncate(query, (gsize)(g_utf8_prev_char(query->str + query->len) - query->str));
    if (text && query->len < LONGEST_QUERY && g_utf8_validate(text, -1, NULL) &&
        (query->len || *text != ' '))
        g_string_append(query, text);
    app->menu.is_built = false;
}

static void press_screen_key(void *app, const Item *item, int step) {
    (void)step;
    type(app, item->data);
}

// The first game that is found then has the focus.
static void start_over(App *app) {
    *menu_focus(&app->menu) = (Focus){0};
    app->menu.is_built = false;
}

static void switch_keys(void *context, const Item *item, int step) {
    (void)item, (void)step;
    ((App *)context)->menu.library.shows_keys ^= true;
    start_over(context);
}

static bool take_event(App *app, const SDL_Event *event) {
    bool deletes = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_BACKSPACE;
    if (!deletes && (event->type != SDL_TEXTINPUT || SDL_GetModState() & KMOD_LALT))
        return false;
    type(app, deletes ? NULL : event->text.text);
    app->menu.library.shows_keys = false;
    start_over(app);
    return true;
}

static bool go_back(App *app) {
    LibraryView *view = &app->menu.library;
    if (!view->shows_keys)
        g_string_truncate(view->query, 0);
    view->shows_keys = false;
    start_over(app);
    return true;
}

static void choose_recent(void *app, const Item *item, int step) {
    (void)step;
    const RecentGame *game = item->data;
    offer_game(app, game->key, game->title, game->path, game->core, true);
}

static void choose_found(void *app, const Item *item, int step) {
    (void)step;
    offer_file(app, ((const FoundGame *)item->data)->path);
}

static void add_keys(Page *page) {
    for (size_t i = 0; i < G_N_ELEMENTS(screen_keys); i++)
        page_add(page, (Item){ITEM_KEY, screen_keys[i], .is_first = true, .act = press_screen_key,
                              .data = screen_keys[i]});
    page_add(page, (Item){ITEM_BUTTON, "Space", .act = press_screen_key, .data = " "});
    page_add(page, (Item){ITEM_BUTTON, "Delete", .act = press_screen_key});
    page_add(page, (Item){ITEM_BUTTON, "Done", .act = switch_keys});
}

static void add_buttons(Page *page) {
    page_add(page, (Item){ITEM_BUTTON, "Search", .help = "On a keyboard, just type.",
                          .act = switch_keys});
    page_add(page, (Item){ITEM_BUTTON, "Add a folder", .help = "Or drop one on this window.",
                          .act = browse_for_folder});
    page_add(page, (Item){ITEM_BUTTON, "Open a file", .help = "Or drop one on this window.",
                          .act = browse_for_game});
    page_add(page, (Item){ITEM_BUTTON, "Settings", .act = open_screen, .data = &settings_screen});
    page_add(page, (Item){ITEM_BUTTON, "Quit", .act = quit_window});
}

// These two return how many they have added.
static int add_recent(const LibraryView *view, Page *page, char *const *words) {
    int count = 0;
    for (int i = 0; i < BUFFER_COUNT(view->covers, Cover); i++) {
        const RecentGame *game = view->recent->pdata[i];
        const Cover *cover = &BUFFER_ITEMS(view->covers, Cover)[i];
        g_autofree char *plain = search_form(game->title);
        if (!search_matches(plain, words))
            continue;
        if (!count++)
            add_heading(page, "Recent");
        Picture picture = {cover->picture, cover->pixel_shape};
        page_add(page, (Item){ITEM_CARD, game->title,
                              cover->date  ? date_text(page, cover->date)
                              : game->path ? NULL
                                           : "Comes with Burnish",
                              .help = game->path ? page_text(page, "%s", game->path) : NULL,
                              .is_first = true,
                              .picture = picture.image || game->path
                                             ? picture
                                             : (Picture){view->own_picture, 0, true},
                              .act = choose_recent, .data = game});
    }
    return count;
}

static int add_found(const LibraryView *view, Page *page, char *const *words) {
    const GPtrArray *games = view->finds.games;
    int count = 0;
    for (guint i = 0; games && i < games->len; i++) {
        const FoundGame *game = games->pdata[i];
        if (!search_matches(game->plain, words))
            continue;
        if (!count++)
            add_heading(page, "In your folders");
        page_add(page, (Item){ITEM_ENTRY, game->title, game->remark, .help = game->shown_path,
                              .is_first = true, .act = choose_found, .data = game});
    }
    return count;
}

static void build(App *app, Page *page) {
    const LibraryView *view = &app->menu.library;
    bool searches = view->query->len || view->shows_keys, is_complete = view->finds.is_complete;
    g_autofree char *plain = search_form(view->query->str);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    page_begin(page, searches ? phrase_of("Search: %s", view->query->str).text : "Burnish");
    page->is_wide = true;
    (view->shows_keys ? add_keys : add_buttons)(page);
    int recent = searches && !view->query->len ? 0 : add_recent(view, page, words);
    if (view->finds.trouble)
        page_add(page, (Item){ITEM_TEXT, page_text(page, "%s", view->finds.trouble)});
    int found = add_found(view, page, words);
    if (is_complete && !found && !(searches && recent))
        page_add(page, (Item){ITEM_TEXT,
                              searches ? "No game has such a name."
                                       : "Add a folder, and the games in it are listed here."});
    page->subtitle =
        page_text(page, "%d %s in your folders%s%s", found, found == 1 ? "game" : "games",
                  !view->query->len ? ""
                  : found == 1      ? " matches"
                                    : " match",
                  is_complete ? "" : ", so far");
}

const MenuScreen library_screen = {build, enter, leave, follow, take_event, go_back, true};
