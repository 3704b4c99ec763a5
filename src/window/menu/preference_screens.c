// The look, the motion and the other preferences, over a game or from the library.
#include "window/menu/screens.h"

#include "base/numbers.h"
#include "collection/library.h"

const char *const look_titles[LOOK_COUNT] = {[LOOK_EMULATOR] = "The emulator's picture",
                                             [LOOK_ORIGINAL] = "Original art",
                                             [LOOK_HD] = "HD art"};
const char *const motion_titles[MOTION_MODE_COUNT] = {"Hold", "Linear", "Extrapolate",
                                                      "Interpolate", "Lookahead"};

// The keys for art and motion change what is shown, and no preference.
static int shown_value(const App *app, Preference preference) {
    if (app->play && preference == PREFER_ART)
        return app->play->look;
    if (app->play && preference == PREFER_MOTION)
        return app->painter.presenter.view.motion;
    return preference_get(&app->preferences, app_game_key(app), preference);
}

static void set(App *app, Preference preference, int value) {
    Error error;
    app_check_kept(app,
                   preference_set(&app->preferences, app_game_key(app), app->menu.is_for_game,
                                  preference, value, &error),
                   &error);
    if (app->play)
        play_follow_preference(app->play, preference);
    if (preference == PREFER_ART || preference >= PREFER_DITHER)
        menu_note_change(&app->menu);
}

static void set_look(void *app, const Item *item, int step) {
    (void)step;
    set(app, PREFER_ART, item->number);
}

static void set_motion(void *app, const Item *item, int step) {
    (void)step;
    set(app, PREFER_MOTION, item->number);
}

static void step_volume(void *app, const Item *item, int step) {
    enum { STEP = 10 };
    int next = (item->number + (step < 0 ? -1 : STEP)) / STEP * STEP;
    set(app, PREFER_VOLUME, !step && next > FULL_VOLUME ? 0 : min_int(next, FULL_VOLUME));
}

static void step_mouse_speed(void *app, const Item *item, int step) {
    static const int speeds[] = {LEAST_MOUSE_SPEED, 25, 50, 75, 100, 150, 200, 300, 500,
                                 MOST_MOUSE_SPEED};
    int at = 0;
    while (at < COUNT_OF(speeds) - 1 &&
           (step < 0 ? speeds[at + 1] < item->number : speeds[at] <= item->number))
        at++;
    set(app, PREFER_MOUSE_SPEED, speeds[at]);
}

static Item percent_item(const App *app, Page *page, Preference preference, const char *label,
                         ItemAction *act) {
    int value = shown_value(app, preference);
    return (Item){ITEM_ROW,           label,      page_text(page, "%d%%", value),
                  .mark = MARK_STEPS, .act = act, .number = value};
}

Item volume_item(const App *app, Page *page) {
    return percent_item(app, page, PREFER_VOLUME, "Volume", step_volume);
}

Item mouse_speed_item(const App *app, Page *page) {
    return percent_item(app, page, PREFER_MOUSE_SPEED, "The mouse's speed in a game",
                        step_mouse_speed);
}

static void switch_scope(void *app, const Item *item, int step) {
    (void)item, (void)step;
    ((App *)app)->menu.is_for_game ^= true;
}

void add_scope_item(const App *app, Page *page) {
    if (app_game_key(app))
        page_add(page, (Item){ITEM_ROW, "Keep changes for",
                              app->menu.is_for_game ? "This game" : "All games",
                              .help = "Applies to what you change from now on.", .mark = MARK_STEPS,
                              .act = switch_scope});
}

static void switch_fullscreen(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    app_set_fullscreen(app, !window_is_fullscreen(&app->window));
}

static void add_radio(Page *page, const char *label, const char *help, int value, int chosen,
                      ItemAction *act) {
    page_add(page,
             (Item){ITEM_ROW, label, .help = help, .mark = value == chosen ? MARK_ON : MARK_OFF,
                    .is_first = value == chosen, .act = act, .number = value});
}

static const struct {
    const char *label, *values[6], *help;
    unsigned displays; // a bit for each that it is of use on; 0 for all
} styles[PREFERENCE_COUNT] = {
    [PREFER_DITHER] = {"Dither",
                       {"As a tone", "As a pattern"},
                       "What HD art makes of two colours that are mixed pixel by pixel."},
    [PREFER_PALETTE] = {"Palette",
                        {"Automatic", "Grey", "Green", "Pocket", "Light", "Sepia"},
                        "The four shades of a handheld without colour.",
                        1 << DISPLAY_GREY_LCD},
    [PREFER_COLOURS] =
        {"Colours",
         {"Automatic", "Plain", "Soft", "Real screen"},
         "A handheld's own screen had gentler colours, and its games were drawn for that.",
         1 << DISPLAY_PALE_LCD | 1 << DISPLAY_DARK_LCD},
    [PREFER_FLICKER] =
        {"Flicker",
         {"Automatic", "Shown", "Blended"},
         "What is shown in every other frame can be drawn half transparent instead."},
    [PREFER_PLACES] = {"Things stand",
                       {"Anywhere", "On the grid"},
                       "On the grid, they move by whole pixels of the game, though as often as the "
                       "display allows."},
    [PREFER_SCALING] =
        {"Scaling",
         {"Fit the window", "Whole numbers"},
         "With whole numbers all pixels are of one size, and there may be a border."},
    [PREFER_SCREEN] = {"Screen",
                       {"Plain", "CRT", "LCD"},
                       "The lines of a tube or the cells of an LCD. Both scale by whole numbers."}};

static void step_style(void *app, const Item *item, int step) {
    set(app, item->number,
        step_round(shown_value(app, item->number), step, preference_count(item->number)));
}

static void add_style(const App *app, Page *page, Preference preference) {
    DisplayKind display = app->play ? app->painter.presenter.view.style.display : DISPLAY_UNKNOWN;
    if (!display || !styles[preference].displays || styles[preference].displays >> display & 1)
        page_add(page, (Item){ITEM_ROW, styles[preference].label,
                              styles[preference].values[shown_value(app, preference)],
                              .help = styles[preference].help, .mark = MARK_STEPS,
                              .act = step_style, .number = preference});
}

static void build_look(App *app, Page *page) {
    static const char *const helps[LOOK_COUNT] = {
        [LOOK_EMULATOR] = "Just what an emulator shows, with no smoothing of any kind.",
        [LOOK_ORIGINAL] = "The game's own pixels, in smooth motion.",
        [LOOK_HD] = "Upscaled art, or a pack's, in smooth motion."};
    begin_game_page(app, page, "Look");
    add_scope_item(app, page);
    add_heading(page, "Art");
    for (int look = LOOK_COUNT - 1; look >= 0; look--)
        add_radio(page, look_titles[look], helps[look], look, shown_value(app, PREFER_ART),
                  set_look);
    for (Preference preference = PREFER_DITHER; preference <= PREFER_FLICKER; preference++)
        add_style(app, page, preference);
    add_heading(page, "Window");
    add_style(app, page, PREFER_SCREEN);
    add_style(app, page, PREFER_SCALING);
    page_add(page,
             (Item){ITEM_ROW, "Full screen", window_is_fullscreen(&app->window) ? "Yes" : "No",
                    .mark = MARK_STEPS, .act = switch_fullscreen});
}

const MenuScreen look_screen = {build_look};

static void build_motion(App *app, Page *page) {
    static const char *const helps[MOTION_MODE_COUNT] = {
        "The game's own steps, as in an emulator.", "Things go straight on from their last step.",
        "Guesses the next frame. It adds no delay, and asks less of the computer.",
        "Blends two frames. It is never wrong, but one game frame late.",
        "Runs the game ahead, and so knows the next frame. It adds no delay."};
    begin_game_page(app, page, "Motion");
    add_scope_item(app, page);
    add_heading(page, "Between two frames of the game");
    for (int mode = MOTION_MODE_COUNT - 1; mode >= 0; mode--)
        add_radio(page, motion_titles[mode], helps[mode], mode, shown_value(app, PREFER_MOTION),
                  set_motion);
    add_style(app, page, PREFER_PLACES);
}

const MenuScreen motion_screen = {build_motion};

static void remove_folder(void *context, const Item *item, int step) {
    (void)step;
    App *app = context;
    g_auto(GStrv) folders = library_folders(&app->library);
    Error error;
    app_check_kept(app, library_set_folder(&app->library, folders[item->number], false, &error),
                   &error);
    library_read_again(app);
}

static void keep_firmware(App *app, const char *path) {
    Error error;
    app_check_kept(app, preferences_set_firmware(&app->preferences, path, &error), &error);
}

static void browse_for_firmware(void *app, const Item *item, int step) {
    (void)item, (void)step;
    browse(app, (Browser){"Choose a " FIRMWARE_TITLE, FIRMWARE_FILES, NULL, keep_firmware}, NULL);
}

static void build_settings(App *app, Page *page) {
    g_autofree char *firmware = preferences_firmware(&app->preferences);
    g_auto(GStrv) folders = library_folders(&app->library);
    page_begin(page, "Settings");
    page->subtitle = "For all games. Each can have its own, from its menu.";
    page_add(page,
             link_item("Look", look_titles[shown_value(app, PREFER_ART)], NULL, &look_screen));
    page_add(page, link_item("Motion", motion_titles[shown_value(app, PREFER_MOTION)], NULL,
                             &motion_screen));
    page_add(page, link_item("Keys and controllers", NULL, NULL, &keys_screen));
    page_add(page, volume_item(app, page));
    page_add(page, (Item){ITEM_ROW, FIRMWARE_TITLE,
                          firmware ? page_text(page, "%s", basename(firmware)) : "Not chosen",
                          .help = "This is " FIRMWARE_HELP ".", .mark = MARK_OPENS,
                          .act = browse_for_firmware});
    add_heading(page, "Folders of games");
    for (int i = 0; folders[i]; i++)
        page_add(page, (Item){ITEM_ROW, page_text(page, "%s", folders[i]), "Remove",
                              .help = "Takes it out of the library. No file is deleted.",
                              .act = remove_folder, .number = i});
    page_add(page, (Item){ITEM_ROW, "Add a folder", .mark = MARK_OPENS, .act = browse_for_folder});
}

const MenuScreen settings_screen = {build_settings};
