// The options of the machine that a game runs on. They are kept for that game.
#include "window/menu/screens.h"

static json_t *listed_options(const App *app) {
    return json_object_get(app->play->machine, "options");
}

static json_t *chosen_options(const App *app) {
    return json_object_get(choices_options(&app->preferences.choices), app_game_key(app));
}

static const char *shown_value(const App *app, const char *name) {
    const char *chosen = json_text_at(chosen_options(app), name);
    return chosen ? chosen : json_text_at(json_object_get(listed_options(app), name), "value");
}

static void step_option(void *context, const Item *item, int step) {
    App *app = context;
    const char *name = item->data;
    json_t *values = json_object_get(json_object_get(listed_options(app), name), "values");
    int count = (int)json_array_size(values), at = 0;
    while (at < count - 1 &&
           g_strcmp0(json_string_value(json_array_get(values, at)), shown_value(app, name)) != 0)
        at++;
    Error error;
    app_check_kept(
        app,
        choices_set_option(&app->preferences.choices, app_game_key(app), name,
                           json_string_value(json_array_get(values, step_round(at, step, count))),
                           &error),
        &error);
}

void reset_game(void *context, const Item *item, int step) {
    (void)item, (void)step;
    App *app = context;
    play_send(app->play,
              (GameCommand){GAME_RESTART, .options = json_deep_copy(chosen_options(app))});
    menu_close(app);
}

static void build_options(App *app, Page *page) {
    page_begin(page, "This game's options");
    page->subtitle = "They take effect when the game is next switched on. A state keeps its own.";
    page_add(page, (Item){ITEM_BUTTON, "Reset the game with these options", .act = reset_game});
    const char *name;
    json_t *option;
    json_object_foreach(listed_options(app), name, option) {
        const char *title = json_text_at(option, "title"), *value = shown_value(app, name),
                   *in_force = json_text_at(option, "value");
        if (!title || !in_force || !json_array_size(json_object_get(option, "values")))
            continue;
        page_add(page,
                 (Item){ITEM_ROW, page_text(page, "%s", title), page_text(page, "%s", value),
                        .help = strcmp(value, in_force)
                                    ? page_text(page, "It is %s until the game is reset.", in_force)
                                    : page_text(page, "%s", name),
                        .mark = MARK_STEPS, .is_first = true, .act = step_option, .data = name});
    }
}

const MenuScreen options_screen = {build_options};
