#include "cli/option_table.h"

#include "base/numbers.h"
#include "game/states.h"
#include "window/preferences.h"
#include "window/sound.h"

#define IN(member) .field = offsetof(Options, member)
#define WHOLE(member, low, high) IN(member), .least = (low), .most = (high)

static const char *const renderer_names[] = {"cpu", "gl", "auto", NULL};

const OptionRow option_table[] = {
    {"output", "PATH", "where to write", IN(output), .letter = 'o'},
    {FIRMWARE_NAME, "ROM", FIRMWARE_HELP ", or 'none'", "img rom", IN(game.firmware),
     .may_be_none = true},
    {"profile", "FILE", "the game's profile, or 'none' (default: by fingerprint)", "lua",
     IN(game.profile), .may_be_none = true},
    {"capture", "FROM", "what figures and layers are taken from", IN(game.capture),
     capture_mode_names},
    {"inputs", "FILE", "scripted input", ANY_FILE, IN(game.inputs)},
    {"disk", "FILE", "one more disk; the first two go in drives A and B", DISK_FILES,
     IN(game.disks), .repeats = MOST_DISKS},
    MODEL_OPTIONS,
    {"core", "CORE", CORE_HELP, "so", IN(game.cores.named)},
    {"core-option", "NAME=VALUE", "set one of the core's options; 'burnish cores GAME' lists them",
     IN(game.cores.options), .repeats = MOST_PATHS},
    {"saves", "DIR", "keep the game's own saves there, or 'none' (default: only play keeps them)",
     FOLDERS, IN(game.saves), .may_be_none = true},
    {"seed", "N", SEED_HELP, WHOLE(game.seed, 0, UINT32_MAX)},
    {"vbls", "N", "stop after N vertical blanks, counted from power-on",
     WHOLE(game.vbls, 1, INT32_MAX)},
    {"checkpoints", "DIR", "keep a checkpoint there every 150 game frames", FOLDERS,
     IN(game.checkpoints)},
    {"game", "FILE", "where the game of a recording or checkpoint is now, or 'none'", GAME_FILES,
     IN(game.game), .may_be_none = true},
    {"frame", "N", "look into this game frame, counted from 1", WHOLE(inspect.frame, 0, INT32_MAX)},
    {"diff", "M", "with --frame: what is different in game frame M",
     WHOLE(inspect.diff, 0, INT32_MAX)},
    {"pixel", "X,Y", "with --frame: which quads drew this pixel", IN(inspect.pixel),
     .parse = options_parse_pixel},
    {"timing", NULL, "where each frame's time goes, and the worst frames", IN(inspect.timing)},
    {"coverage", "PNG", "write a picture that marks what no hook explains", "png", IN(coverage)},
    {"worst", "PNG", "write a picture of the moments at which the motion is worst", "png",
     IN(worst)},
    {"motion", "MODE", "how things move", IN(picture.view.motion), motion_mode_names},
    {"art", "ART", "the art that is shown", IN(picture.view.look), look_names},
    {"dither", "HOW", "what HD art makes of dither", IN(picture.view.style.dither), dither_names},
    {"palette", "NAME",
     "the shades of a handheld without colour; auto is green in the window, and otherwise grey",
     IN(picture.view.style.palette), palette_names},
    {"colours", "HOW",
     "a handheld's colours as the game has them, or as on its screen; auto is soft in the window",
     IN(picture.view.style.colours), colours_names},
    {"flicker", "HOW",
     "what becomes of things that are shown in every other frame; auto blends a handheld's in the "
     "window",
     IN(picture.view.style.flicker), flicker_names},
    {"places", "WHERE", "where moving things may stand: anywhere, or on the game's own pixels",
     IN(picture.view.style.places), places_names},
    {"scaling", "HOW", "whether a pixel of the game is a whole number of the picture's",
     IN(picture.view.style.scaling), scaling_names},
    {"screen", "NAME", "the structure of a screen, laid over the picture",
     IN(picture.view.style.screen), screen_names},
    {"no-channels", NULL, "leave out the fades and glows that a profile adds",
     IN(picture.view.no_channels)},
    {"pack", "PACK", "HD art, as a folder or ZIP; of several, the last lies on top", "zip",
     IN(picture.packs), .repeats = PACK_SET_MOST},
    {"with", "COMMAND", "an external upscaler, with {in} and {out} for its PNG files", IN(with)},
    {"import", "PATH", "take in what was made elsewhere: a pack's sheets, or a save", "png sav srm",
     IN(import)},
    {"export", "FILE", "write a cartridge's save as a plain .sav", "sav", IN(export)},
    {"restore", "N", "make this version the current one", WHOLE(restore, 1, INT32_MAX)},
    {"slot", "SLOT", "the state's slot", IN(slot), slot_names},
    {"recording", "FILE", "also report how much of this recording is covered", "rec",
     IN(recording)},
    {"force", NULL, "replace images that were edited or imported, too", IN(force)},
    {"renderer", "NAME", "what draws, where auto is GL on a real GPU", IN(picture.renderer),
     renderer_names},
    {"scale", "N", "picture pixels for each of the game's (default 4)",
     WHOLE(picture.view.scale, 1, RENDER_MAX_SCALE)},
    {"record", "FILE", "keep a recording", "rec", IN(record)},
    {"fullscreen", NULL, "start in full screen", IN(fullscreen)},
    {"windowed", NULL, "start in a window, whatever the settings say", IN(windowed)},
    {"volume", "N", "loudness, from 0 to 100 (default 100)", WHOLE(volume, 0, FULL_VOLUME)},
    {"mouse-speed", "N", "how fast the mouse moves in a game, in percent (default 100)",
     WHOLE(mouse_speed, LEAST_MOUSE_SPEED, MOST_MOUSE_SPEED)},
    {"settings", "FILE", "another file of settings and keys, or 'none'", "ini", IN(settings),
     .may_be_none = true},
    {"create", NULL, "write the file with all defaults, unless it is there", IN(create)},
    {"defaults", NULL, "print a file with all defaults", IN(defaults)},
    {"fps", "N", "pictures a second (default 60; a GIF has at most 50)", IN(render.fps),
     .parse = options_parse_fps},
    {"from", "VBL", "start at this vertical blank, or at a time such as 0:10", IN(render.from),
     .parse = options_parse_from},
    {"to", "VBL", "stop before this one, or this time", IN(render.to), .parse = options_parse_to},
    {"every", "K", "keep only every Kth picture", WHOLE(render.every, 1, INT32_MAX)},
    {"drop", "I,J", "leave out these quads of each frame, counted from 0", IN(render.drops),
     .parse = options_parse_drops},
    {"compare", NULL, "the emulator on the left, Burnish on the right", IN(render.compare)},
    {"labels", NULL, "name what is shown, in the picture", IN(render.labels)},
    {"overlay", NULL, "outline the quads, and mark the residual", IN(picture.overlay)},
    {"play", NULL, "play in a window first, and probe that run", IN(play)},
    {"pilot", NULL, "let the autopilot play", IN(has_pilot)},
    {"player", "WHO", "who plays, to compare with the pilot", IN(pilot.player), player_names},
    {"explore", NULL, "seek new art, even in a game that the pilot knows", IN(explore)},
    {"no-restoration", NULL, "have the pilot believe the camera limit that a frame ends with",
     IN(pilot.model.no_restoration)},
    {"camera-limit", "LINE", "with --frame: suppose that the camera could go back to there",
     WHOLE(pilot.model.camera_limit, 0, INT16_MAX)},
    {"map", "PNG", "write a picture of the map, the route and the incidents", "png", IN(map)},
    {"videos", NULL, "with -o: add the emulator's video and Burnish's", IN(videos)},
    {"log-motion", NULL, "log each snap over 2 px, and a summary every 50 frames", IN(log_motion)},
    {"json", NULL, "print one JSON object, and nothing else, on standard output", IN(json)},
    {"help", NULL, "show this", IN(help), .letter = 'h'},
    {0},
};

_Static_assert(COUNT_OF(option_table) <= MOST_OPTIONS, "Options.given has room for each");

const OptionRow *option_next(const OptionRow *option, const char *names) {
    for (option = option ? option + 1 : option_table; option->name; option++)
        if (words_include(names, option->field ? option->name : "model"))
            return option;
    return NULL;
}

const OptionRow *verb_next_option(const Verb *verb, const OptionRow *option) {
    return option_next(option, phrase_of("%s json help", verb->takes).text);
}

Phrase option_choices(const OptionRow *option) {
    Phrase phrase = {0}, usual = options_value(&default_options, option);
    for (const char *const *choice = option->choices; *choice; choice++)
        phrase_add(&phrase, choice[1] ? ", " : " or ", "%s%s", *choice,
                   strcmp(*choice, usual.text) ? "" : " (default)");
    return phrase;
}

Phrase option_help(const OptionRow *option) {
    return option->choices ? phrase_of("%s: %s", option->help, option_choices(option).text)
                           : phrase_of("%s", option->help);
}

const char *option_files(const Verb *verb, const OptionRow *option) {
    return option->field == offsetof(Options, output) ? verb->writes : option->files;
}

bool verb_takes_many_files(const Verb *verb) {
    return strstr(verb->arguments, "...") != NULL;
}
