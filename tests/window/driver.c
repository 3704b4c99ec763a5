// Makes the program into one that a script can see and give a controller: the linker puts these
// two functions between it and the real ones.
//
// Each line of the FIFO `commands` is `plug`, `unplug`, `down BUTTON`, `up BUTTON` or `drop FILE`.
// The file `screen.json` has the page that was last drawn, and `taken` counts the lines and key
// presses that the program has dealt with.
#include "base/report.h"
#include "ui/view.h"

#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__typeof__(SDL_PollEvent) __real_SDL_PollEvent, __wrap_SDL_PollEvent;
__typeof__(view_draw) __real_view_draw, __wrap_view_draw;

enum { MOST_LISTED = 200 };

static SDL_Joystick *pad;
static int taken, told;

static void obey(const char *verb, const char *rest) {
    if (strcmp(verb, "plug") == 0)
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                         SDL_CONTROLLER_AXIS_MAX,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
    else if (strcmp(verb, "unplug") == 0)
        SDL_JoystickDetachVirtual(0);
    else if (strcmp(verb, "drop") == 0)
        SDL_PushEvent(&(SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(rest)}});
    else
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(rest),
                                     strcmp(verb, "down") == 0);
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees its file

static bool take_command(void) {
    static int commands;
    commands = commands ? commands : open("commands", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    char line[4096] = "", *rest = line;
    for (char *end = line; read(commands, end, 1) == 1 && *end != '\n';)
        end++;
    line[strcspn(line, "\n")] = 0;
    const char *verb = strsep(&rest, " ");
    if (*verb)
        obey(verb, rest);
    return *verb;
}

static void replace(const char *name, json_t *json) {
    json_dump_file(json, "draft.json", JSON_ENCODE_ANY);
    rename("draft.json", name);
    json_decref(json);
}

// The program has drawn what an event led to once it has found none twice.
int __wrap_SDL_PollEvent(SDL_Event *event) {
    static int idle;
    if (__real_SDL_PollEvent(event)) {
        taken += event->type == SDL_KEYUP || event->type == SDL_MOUSEBUTTONUP;
        idle = 0;
        return 1;
    }
    if (++idle > 1 && told != taken)
        replace("taken", json_integer(told = taken));
    if (!take_command())
        return 0;
    taken++;
    idle = 0;
    SDL_PumpEvents();
    return __wrap_SDL_PollEvent(event);
}

void __wrap_view_draw(Canvas *canvas, const Page *page, const Focus *focus, const Chrome *chrome,
                      const Bitmap *target) {
    __real_view_draw(canvas, page, focus, chrome, target);
    json_t *items = json_array();
    double scale = target->width / page->width;
    for (int i = 0; i < page_count(page) && i < MOST_LISTED; i++) {
        const Item *item = page_item(page, i);
        Rect box = focus_place(focus, page, item);
        json_array_append_new(items, json_pack("{ss ss? ss? sb sb si si}", "label", item->label,
                                               "value", item->value, "second", item->second_value,
                                               "on", item->mark == MARK_ON, "picture",
                                               item->picture.image != NULL, "x",
                                               (int)((box.x + box.width / 4) * scale), "y",
                                               (int)((box.y + box.height / 2) * scale)));
    }
    replace("screen.json",
            json_pack("{ss ss? ss? si so}", "title", page->title, "subtitle", page->subtitle,
                      "message", chrome->message, "focus", focus->index, "items", items));
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
