// Between choosing a game and playing it.
#include "window/menu/screens.h"

#include "collection/library.h"

#include <unistd.h>

static void start(void *context, const Item *item, int step) {
    (void)step;
    const Offer *offer = &((App *)context)->menu.offer;
    app_launch(context,
               (GameWish){NULL, offer->path, item->number ? offer->place : NULL, offer->core});
}

static void forget(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    Error error;
    app_check_kept(app, library_forget(&app->library, app->menu.offer.key, &error), &error);
    menu_pop(app);
    library_read_again(app);
}

static bool is_missing(const Offer *offer) {
    return offer->path && access(offer->path, F_OK) != 0;
}

static void build_offer(App *app, Page *page) {
    const Offer *offer = &app->menu.offer;
    page_begin(page, offer->title);
    page->picture = (Picture){offer->cover.picture, offer->cover.pixel_shape};
    page->is_dialogue = !page->picture.image;
    if (is_missing(offer))
        page_add(page,
                 (Item){ITEM_TEXT,
                        page_text(page,
                                  "%s has been moved or deleted. Open it where it is now, and "
                                  "its saves and states will be there.",
                                  offer->path)});
    if (offer->is_damaged)
        page_add(page, (Item){ITEM_TEXT, "The state in which you left this game is damaged."});
    if (offer->has_place)
        page_add(page, (Item){ITEM_ROW, "Go on", date_text(page, offer->cover.date),
                              .help = "From where you left.", .act = start, .number = true});
    if (!is_missing(offer))
        page_add(page, (Item){ITEM_ROW, "Start from the beginning",
                              .help = "The game's own saves are there as ever.", .act = start});
    if (offer->is_recent && offer->path)
        page_add(page, (Item){ITEM_ROW, "Take off the recent games",
                              .help = "Its saves and states are kept.", .act = forget});
}

static void leave_offer(App *app) {
    Offer *offer = &app->menu.offer;
    char *texts[] = {offer->key, offer->title, offer->path, offer->core};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    image_release(offer->cover.picture);
    *offer = (Offer){0};
}

static const MenuScreen offer_screen = {build_offer, .leave = leave_offer};

void offer_game(App *app, const char *key, const char *title, const char *path, const char *core,
                bool is_recent) {
    Offer *offer = &app->menu.offer;
    *offer = (Offer){g_strdup(key), g_strdup(title), g_strdup(path), g_strdup(core),
                     .is_recent = is_recent};
    if (find_left_state(offer->place, key)) {
        offer->has_place = checkpoint_read_cover(offer->place, &offer->cover);
        offer->is_damaged = !offer->has_place;
    }
    menu_push(app, &offer_screen);
    if (!offer->has_place && !offer->is_damaged && !is_missing(offer))
        app_launch(app, (GameWish){.path = offer->path});
}

void offer_file(App *app, const char *path) {
    char key[FINGERPRINT_SIZE];
    g_autofree char *title = title_of_file(path);
    Error error;
    if (!app_identify(app, path, key, &error))
        show_message(app, "The game cannot be started", error.message);
    else if (!*key || is_checkpoint(path))
        app_launch(app, (GameWish){.path = path});
    else
        offer_game(app, key, title, path, NULL, false);
}

static bool cancel(App *app) {
    app_cancel_launch(app);
    return false;
}

static void cancel_and_leave(void *app, const Item *item, int step) {
    cancel(app);
    leave_screen(app, item, step);
}

static const char *path_of_launch(const Launch *launch) {
    return launch->wish.first ? launch->wish.first->subject : launch->wish.path;
}

static void build_starting(App *app, Page *page) {
    const char *path = path_of_launch(app->launch);
    g_autofree char *title = path ? title_of_file(path) : g_strdup(OWN_GAME);
    begin_dialogue(page, title);
    page->subtitle = "Starting…";
}

const MenuScreen starting_screen = {build_starting, .go_back = cancel};

void try_firmware(App *app, const char *path) {
    GameWish wish = app->launch->wish;
    wish.firmware = path;
    app_launch(app, wish);
}

static void browse_for_firmware(void *context, const Item *item, int step) {
    (void)item, (void)step;
    const char *game = path_of_launch(((App *)context)->launch);
    g_autofree char *folder = game ? g_path_get_dirname(game) : NULL;
    browse(context, (Browser){"Choose a " FIRMWARE_TITLE, FIRMWARE_FILES, NULL, try_firmware},
           folder);
}

static void build_firmware(App *app, Page *page) {
    const Launch *launch = app->launch;
    begin_dialogue(page, "This game needs a " FIRMWARE_TITLE);
    page_add(page, (Item){ITEM_TEXT, FIRMWARE_ADVICE});
    page_add(page,
             (Item){ITEM_TEXT, "You can also drop the file on this window. Burnish remembers it."});
    if (launch->wish.firmware || launch->usual_firmware)
        page_add(page, (Item){ITEM_TEXT, page_text(page, "The last one did not work: %s.",
                                                   launch->error.message)});
    page_add(page, (Item){ITEM_BUTTON, "Choose the file", .act = browse_for_firmware});
    page_add(page, (Item){ITEM_BUTTON, "Not now", .act = cancel_and_leave});
}

const MenuScreen firmware_screen = {build_firmware, .go_back = cancel};
