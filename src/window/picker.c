// A click on the paused picture opens the file of the thing that is there. The pack's folder is
// read and written on a thread.
#include "window/app.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "collection/user_packs.h"
#include "pack/scenery.h"
#include "tools/packtool/foremost.h"
#include "tools/packtool/pick.h"

static const double reading_time = 8; // seconds

struct Picker {
    GThread *thread;
    char *folder;
    bool is_new;
    const Frame *frame;
    Point pixel;
    json_t *about;
    atomic_bool is_given_up, is_finished;
    bool has_failed;
    Phrase outcome;
};

static bool follow(void *picker, const char *stage, int done, int total, Error *error) {
    (void)stage, (void)done, (void)total;
    return !((Picker *)picker)->is_given_up || error_set(error, ERROR_INTERRUPTED, "interrupted");
}

// A pack that someone else made may name any file, and the desktop would run some.
static bool open_file(const char *folder, const char *file) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_build_filename(whole, file, NULL);
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *address =
        real && path_ends_with(real, ".png") ? g_filename_to_uri(real, NULL, NULL) : NULL;
    return address && SDL_OpenURL(address) == 0;
}

static void *pick_apart(void *context) {
    Picker *picker = context;
    Pick pick;
    Error error;
    picker->has_failed =
        !pack_pick(picker->folder, picker->frame, picker->pixel, picker->about,
                   &(Listener){follow, listener_ignore_note, picker}, &pick, &error);
    picker->outcome = phrase_of("%s", picker->has_failed ? error.message : pick.file);
    if (!picker->has_failed) {
        bool is_open = open_file(picker->folder, pick.file);
        phrase_add(&picker->outcome, "\n", "%s %s", pick.was_dumped ? "Dumped into" : "In",
                   basename(picker->folder));
        if (pick.map[0])
            phrase_add(&picker->outcome, "\n", "This place is on %s", pick.map);
        if (!is_open)
            phrase_add(&picker->outcome, "\n", "No program would open it");
    }
    picker->is_finished = true;
    return NULL;
}

// False beside the picture.
static bool find_pixel(const Play *play, const Scene *scene, Point click, Point *pixel) {
    Point room = window_size(&play->app->window), desktop;
    SDL_GetWindowSize(play->app->window.handle, &desktop.x, &desktop.y);
    Box box = renderer_fit(play->painter->renderer, room);
    click = (Point){click.x * room.x / desktop.x, click.y * room.y / desktop.y};
    *pixel = (Point){(click.x - box.left) * scene->width / (box.right - box.left),
                     (click.y - box.top) * scene->height / (box.bottom - box.top)};
    return box_encloses(box, (Box){click.x, click.y, click.x + 1, click.y + 1});
}

// What is on show has glided some way from where its frame has it.
static Point pixel_in_frame(const Scene *shown, const Scene *held, Point pixel) {
    Foremost foremost = {0};
    const Quad *seen =
        foremost_find(&foremost, shown) ? foremost_at(&foremost, shown, pixel.x, pixel.y) : NULL;
    foremost_free(&foremost);
    for (const Quad *quad = held->quads; seen && quad < held->quads + held->quad_count; quad++) {
        if (quad->image == seen->image && points_equal(quad->home, seen->home)) {
            pixel = point_add(pixel, point_subtract(quad_corner(quad), quad_corner(seen)));
            break;
        }
    }
    return (Point){clamp_int(pixel.x, 0, held->width - 1), clamp_int(pixel.y, 0, held->height - 1)};
}

static char *topmost_folder(const Play *play) {
    PathList packs = play_list_packs(play);
    while (packs.count && !g_file_test(packs.items[packs.count - 1], G_FILE_TEST_IS_DIR))
        packs.count--;
    return packs.count ? g_canonicalize_filename(packs.items[packs.count - 1], NULL) : NULL;
}

// A click may be idle, so it takes two to leave anything on the disk.
static char *offer_new_pack(Play *play) {
    if (clock_now() > play->offer_end) {
        play->offer_end = clock_now() + reading_time;
        hud_say(&play->hud, HUD_MESSAGE, "Click again to paint this\tin a new art pack",
                clock_now(), reading_time);
        return NULL;
    }
    Error error;
    g_autofree char *game = g_strdelimit(g_strdup(play->game->name), "/.", '-');
    char *folder = user_packs_name(phrase_of("%s-art", game).text, &error);
    if (!folder)
        app_say(play->app, error.message);
    return folder;
}

void play_pick(Play *play, Point click) {
    Presenter *presenter = &play->painter->presenter;
    const Scene *scene =
        play->picker || !play->is_furnished ? NULL : presenter_sample(presenter, play->time);
    Point pixel;
    if (!scene || !find_pixel(play, scene, click, &pixel))
        return;
    char *folder = topmost_folder(play);
    bool is_new = !folder;
    if (is_new && !(folder = offer_new_pack(play)))
        return;
    const Frame *frame = presenter_frame(presenter);
    const json_t *about = json_object_get(play->machine, "about");
    play->picker = g_new(Picker, 1);
    *play->picker = (Picker){NULL,
                             folder,
                             is_new,
                             frame_retain(frame),
                             pixel_in_frame(scene, &frame->scene, pixel),
                             json_deep_copy(about ? about : play->game->about)};
    play->picker->thread = g_thread_new("pick", pick_apart, play->picker);
    hud_say(&play->hud, HUD_MESSAGE, "Looking for its file", clock_now(), INFINITY);
}

void play_close_picker(Play *play) {
    Picker *picker = g_steal_pointer(&play->picker);
    if (!picker)
        return;
    picker->is_given_up = true;
    g_thread_join(picker->thread);
    frame_release(picker->frame);
    json_decref(picker->about);
    g_free(picker->folder);
    g_free(picker);
}

void play_follow_picker(Play *play) {
    const Picker *picker = play->picker;
    if (!picker || !picker->is_finished)
        return;
    Error error;
    const char *text = picker->outcome.text;
    if (picker->has_failed)
        tell_note(play->listener, "%s", text);
    else
        tell_note(play->listener, "%s/%.*s", picker->folder, (int)strcspn(text, "\n"), text);
    if (picker->is_new && looks_like_a_pack(picker->folder) &&
        !play_set_pack(play, picker->folder, true, &error))
        text = error.message;
    hud_say(&play->hud, HUD_MESSAGE, text, clock_now(), reading_time);
    play_close_picker(play);
}
