#include "window/app.h"

#include "base/clock.h"
#include "game/states.h"

// Seconds. An alert outlasts the time from one try at the saves to the next, to stay in sight.
static const double success_time = 2, reading_time = 12, alert_time = 11;

enum { ALERT_LETTERS = 48, PROFILE_LETTERS = 72 };

// The folders of a path would fill the window. Standard error has them.
static Phrase without_folders(const char *message) {
    Phrase short_one = {0};
    for (const char *word = message; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        const char *slash = memrchr(word, '/', length), *start = slash ? slash + 1 : word;
        phrase_add(&short_one, " ", "%.*s", (int)(word + length - start), start);
        word += length;
    }
    return short_one;
}

void play_show_alert(Play *play) {
    if (!play->alert.text[0])
        return;
    hud_say(&play->hud, HUD_ALERT, play->alert.text, clock_now(), alert_time);
    play->alert.text[0] = 0;
}

// A profile's error begins with its file's path.
static void tell_of_profile(Play *play, PanelText panel, const char *text, double seconds) {
    const char *file_end = strstr(text, ".lua:");
    const char *slash = file_end ? memrchr(text, '/', (size_t)(file_end - text)) : NULL;
    panel_add_lines(&panel, slash ? slash + 1 : text, PROFILE_LETTERS);
    hud_say(&play->hud, HUD_MESSAGE, panel.text, clock_now(), seconds);
}

static void show_notes(Play *play) {
    PanelText panel = {"Profile"};
    for (int i = 0; i < play->notes.count; i++)
        panel_add_lines(&panel, play->notes.lines[i].text, PROFILE_LETTERS);
    hud_say(&play->hud, HUD_NOTES, panel.text, clock_now(), reading_time);
}

static void note_snap(const Snap *snap, void *context) {
    Play *play = context;
    hud_count_snap(&play->hud, snap);
    if (play->app->config->logs_motion)
        snap_log_add(snap, &play->log);
}

static bool begin(Play *play, Error *error) {
    Presenter *presenter = &play->painter->presenter;
    play->seek = play->seek ? SEEK_BEGUN : SEEK_NONE;
    meter_destroy(presenter->meter);
    return (presenter->meter = meter_create(note_snap, play, error)) &&
           presenter_restart(presenter, true, error);
}

static bool take_tick(Play *play, const Tick *tick, Error *error) {
    play->vbl = tick->vbl;
    play->step = tick->frame ? tick->frame->step : play->step;
    if (play->seek == SEEK_BEGUN) {
        app_say(play->app, phrase_of("%d:%05.2f\tVBL %u, game frame %u", (int)(tick->time / 60),
                                     fmod(tick->time, 60), tick->vbl, play->step)
                               .text);
        play->seek = SEEK_NONE;
    }
    return presenter_take(&play->painter->presenter, tick, error);
}

static void take_alert(Play *play, const char *text) {
    if (menu_is_open(&play->app->menu)) {
        app_say(play->app, without_folders(text).text);
        return;
    }
    if (!play->alert.text[0])
        play->alert = (PanelText){"Note"};
    panel_add_lines(&play->alert, without_folders(text).text, ALERT_LETTERS);
}

static int count_disks(const Play *play) {
    return (int)json_array_size(json_object_get(play->machine, "disks"));
}

static void take_machine(Play *play, json_t *facts) {
    json_decref(play->machine);
    play->machine = json_incref(facts);
    play->disk = (int)json_integer_value(json_object_get(facts, "disk"));
    play->controls->has_disks = count_disks(play) > 1;
}

Phrase undo_subject(Undo undo) {
    if (undo.kind == UNDO_SAVE)
        return phrase_of("the save in slot %d", undo.slot + 1);
    return phrase_of("%s", undo.kind == UNDO_LOAD      ? "the last load"
                           : undo.kind == UNDO_RESTART ? "the reset"
                                                       : "");
}

static void tell_of_state(Play *play, const GameEvent *event) {
    Undo undo = play->undo = event->undo;
    Phrase text = phrase_of("The game is reset");
    if (event->kind == EVENT_STATE_SAVED)
        text = phrase_of("Saved in slot %d", event->number + 1);
    else if (event->kind == EVENT_STATE_LOADED)
        text = event->number == SLOT_LEFT ? phrase_of("Back where you left")
                                          : phrase_of("Loaded slot %d", event->number + 1);
    else if (event->kind == EVENT_UNDONE)
        text = undo.kind
                   ? phrase_of("%s %s", undo.is_undone ? "Undid" : "Redid", undo_subject(undo).text)
                   : phrase_of("There is nothing to undo");
    if (undo.kind && !play->controls->prefers_pad)
        play_say_with_key(play, text.text, ACTION_UNDO, "undoes that");
    else
        app_say(play->app, text.text);
}

static void make_clip(Play *play, const GameEvent *event) {
    PictureConfig picture = {play->painter->presenter.view, .packs = play_list_packs(play)};
    picture.view.look = play->look;
    Error error;
    app_say(play->app, clips_add(&play->app->clips, event->tape, (uint32_t)event->number,
                                 play->game->about, &picture, &error)
                           ? "Making a video\tof the last 30 seconds"
                           : error.message);
}

bool play_take_event(void *context, const GameEvent *event, Error *error) {
    Play *play = context;
    const char *text = event->text ? event->text : "";
    menu_note_change(&play->app->menu);
    switch (event->kind) {
    case EVENT_BEGUN:
        return begin(play, error);
    case EVENT_TICK:
        return take_tick(play, &event->tick, error);
    case EVENT_ENDED:
        play->ended = true;
        return !event->number || error_set(error, event->number, "%s", text);
    case EVENT_OVERTAXED:
        tell_note(play->listener,
                  "this computer is too busy to look ahead, so motion is extrapolated for a while");
        app_say(play->app, "Too busy to look ahead\textrapolating for a while");
        break;
    case EVENT_ALERT:
        take_alert(play, text);
        break;
    case EVENT_MACHINE:
        take_machine(play, event->facts);
        break;
    case EVENT_DISK:
        play->disk = event->number;
        app_say(play->app, (*text ? phrase_of("Disk %d of %d is in drive A\t%s", event->number,
                                              count_disks(play), text)
                                  : phrase_of("Disk %d is in drive A", event->number))
                               .text);
        break;
    case EVENT_STATE_SAVED:
    case EVENT_STATE_LOADED:
    case EVENT_RESTARTED:
    case EVENT_UNDONE:
        tell_of_state(play, event);
        break;
    case EVENT_CLIP:
        make_clip(play, event);
        break;
    case EVENT_NO_STATE:
        play_say_with_key(play, "No state to load", ACTION_SAVE, "saves one");
        break;
    case EVENT_NO_WAY_BACK:
        app_say(play->app, "The game cannot go further back");
        break;
    case EVENT_PROFILE_RELOADED:
        play->notes.count = 0;
        tell_of_profile(play, (PanelText){"Reloaded"}, text, success_time);
        break;
    case EVENT_PROFILE_REFUSED:
        tell_of_profile(play, (PanelText){"Not reloaded"}, text, reading_time);
        break;
    case EVENT_PROFILE_FAULT:
        tell_of_profile(play, (PanelText){"Profile fault"}, text, reading_time);
        break;
    case EVENT_PROFILE_NOTE:
        if (notes_add(&play->notes, text))
            show_notes(play);
        break;
    }
    return true;
}
