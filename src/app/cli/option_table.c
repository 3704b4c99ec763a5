#include "app/cli/option_table.h"

#include "base/numbers.h"

#include <string.h>

const OptionRow option_table[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "PATH", "where to write", .letter = 'o'},
    [OPTION_TOS] = {"tos", "ROM", "the ST's operating system, or 'none'", "img rom",
                    .may_be_none = true},
    [OPTION_PROFILE] = {"profile", "FILE",
                        "the game's profile, or 'none' (default: by fingerprint)", "lua",
                        .may_be_none = true},
    [OPTION_INPUTS] = {"inputs", "FILE", "scripted input", ANY_FILE},
    [OPTION_DISK] = {"disk", "FILE", "one more disk; the first two go in drives A and B",
                     "st msa zip", .repeats = true},
    [OPTION_ONE_DRIVE] = {"one-drive", NULL, "an ST without drive B"},
    [OPTION_MACHINE] = {"machine", "NAME", "the model of ST"},
    [OPTION_MONO] = {"mono", NULL, "a monochrome monitor"},
    [OPTION_SAVES] = {"saves", "DIR",
                      "keep the game's own saves there, or 'none' (default: only play keeps them)",
                      FOLDERS, .may_be_none = true},
    [OPTION_SEED] = {"seed", "N", "chooses Gatecrash's maze and waves (default 1)"},
    [OPTION_VBLS] = {"vbls", "N", "stop after N vertical blanks, counted from power-on"},
    [OPTION_CHECKPOINTS] = {"checkpoints", "DIR", "keep a checkpoint there every 150 game frames",
                            FOLDERS},
    [OPTION_GAME] = {"game", "FILE",
                     "where the game of a recording or checkpoint is now, or 'none'", GAME_FILES,
                     .may_be_none = true},
    [OPTION_FRAME] = {"frame", "N", "look into this game frame, counted from 1"},
    [OPTION_DIFF] = {"diff", "M", "with --frame: what is different in game frame M"},
    [OPTION_PIXEL] = {"pixel", "X,Y", "with --frame: which quads drew this pixel"},
    [OPTION_TIMING] = {"timing", NULL, "where each frame's time goes, and the worst frames"},
    [OPTION_COVERAGE] = {"coverage", "PNG", "write a picture that marks what no hook explains",
                         "png"},
    [OPTION_MOTION] = {"motion", "MODE", "how things move", .usual = MOTION_LOOKAHEAD},
    [OPTION_ART] = {"art", "ART", "the art that is shown", .usual = LOOK_HD},
    [OPTION_NO_CHANNELS] = {"no-channels", NULL,
                            "leave out the fades and glows that a profile adds"},
    [OPTION_PACK] = {"pack", "PACK", "HD art, as a folder or ZIP; of several, the last lies on top",
                     "zip", .repeats = true},
    [OPTION_WITH] = {"with", "COMMAND",
                     "an external upscaler, with {in} and {out} for its PNG files"},
    [OPTION_IMPORT] = {"import", "PATH",
                       "take in what was made elsewhere: a pack's sheets, or a save",
                       "png sav srm"},
    [OPTION_EXPORT] = {"export", "FILE", "write a cartridge's save as a plain .sav", "sav"},
    [OPTION_RESTORE] = {"restore", "N", "make this version the current one"},
    [OPTION_RECORDING] = {"recording", "FILE", "also report how much of this recording is covered",
                          "rec"},
    [OPTION_FORCE] = {"force", NULL, "replace images that were edited or imported, too"},
    [OPTION_RENDERER] = {"renderer", "NAME", "what draws, where auto is GL on a real GPU",
                         .usual = RENDERER_AUTO},
    [OPTION_SCALE] = {"scale", "N", "picture pixels for each of the game's (default 4)"},
    [OPTION_RECORD] = {"record", "FILE", "keep a recording", "rec"},
    [OPTION_FULLSCREEN] = {"fullscreen", NULL, "start in full screen"},
    [OPTION_WINDOWED] = {"windowed", NULL, "start in a window, whatever the settings say"},
    [OPTION_VOLUME] = {"volume", "N", "loudness, from 0 to 100 (default 100)"},
    [OPTION_SETTINGS] = {"settings", "FILE", "another file of settings and keys, or 'none'", "ini",
                         .may_be_none = true},
    [OPTION_CREATE] = {"create", NULL, "write the file with all defaults, unless it is there"},
    [OPTION_DEFAULTS] = {"defaults", NULL, "print a file with all defaults"},
    [OPTION_FPS] = {"fps", "N", "pictures a second (default 60; a GIF has at most 50)"},
    [OPTION_FROM] = {"from", "VBL", "start at this vertical blank"},
    [OPTION_TO] = {"to", "VBL", "stop before this one"},
    [OPTION_EVERY] = {"every", "K", "keep only every Kth picture"},
    [OPTION_DROP] = {"drop", "I,J", "leave out these quads of each frame, counted from 0"},
    [OPTION_COMPARE] = {"compare", NULL, "the emulator on the left, Burnish on the right"},
    [OPTION_LABELS] = {"labels", NULL, "name what is shown, in the picture"},
    [OPTION_OVERLAY] = {"overlay", NULL, "outline the quads, and mark the residual"},
    [OPTION_PLAY] = {"play", NULL, "play in a window first, and probe that run"},
    [OPTION_PILOT] = {"pilot", NULL, "let the autopilot play"},
    [OPTION_PLAYER] = {"player", "WHO", "who plays, to compare with the pilot",
                       .usual = PLAYER_PILOT},
    [OPTION_EXPLORE] = {"explore", NULL, "seek new art, even in a game that the pilot knows"},
    [OPTION_NO_RESTORATION] = {"no-restoration", NULL,
                               "have the pilot believe the camera limit that a frame ends with"},
    [OPTION_CAMERA_LIMIT] = {"camera-limit", "LINE",
                             "with --frame: suppose that the camera could go back to there"},
    [OPTION_MAP] = {"map", "PNG", "write a picture of the map, the route and the incidents", "png"},
    [OPTION_VIDEOS] = {"videos", NULL, "with -o: add the emulator's video and Burnish's"},
    [OPTION_LOG_MOTION] = {"log-motion", NULL,
                           "log each snap over 2 px, and a summary every 50 frames"},
    [OPTION_JSON] = {"json", NULL, "print one JSON object, and nothing else, on standard output"},
    [OPTION_HELP] = {"help", NULL, "show this", .letter = 'h'},
};

const char *option_choice(OptionId id, int index) {
    static const char *const machines[] = {"st", "ste"}, *const renderers[] = {"cpu", "gl", "auto"};
    switch (id) {
    case OPTION_MOTION:
        return index < MOTION_MODE_COUNT ? motion_mode_name(index) : NULL;
    case OPTION_ART:
        return index < LOOK_COUNT ? look_name(index) : NULL;
    case OPTION_MACHINE:
        return index < COUNT_OF(machines) ? machines[index] : NULL;
    case OPTION_PLAYER:
        return index < PLAYER_KINDS ? player_names[index] : NULL;
    case OPTION_RENDERER:
        return index < COUNT_OF(renderers) ? renderers[index] : NULL;
    default:
        return NULL;
    }
}

Phrase option_choices(OptionId id) {
    Phrase phrase = {0};
    for (int i = 0; option_choice(id, i); i++)
        phrase_add(&phrase, option_choice(id, i + 1) ? ", " : " or ", "%s%s", option_choice(id, i),
                   i == option_table[id].usual ? " (default)" : "");
    return phrase;
}

Phrase option_help(OptionId id) {
    Phrase phrase = phrase_of("%s", option_table[id].help);
    if (option_choice(id, 0))
        phrase_add(&phrase, ": ", "%s", option_choices(id).text);
    return phrase;
}

const char *option_files(const Verb *verb, OptionId id) {
    return id == OPTION_OUTPUT ? verb->writes : option_table[id].files;
}

OptionId verb_next_option(const Verb *verb, OptionId id) {
    while (++id < OPTION_COUNT)
        if ((verb->takes | TAKES(JSON) | TAKES(HELP)) >> id & 1)
            return id;
    return 0;
}

bool verb_takes_many_files(const Verb *verb) {
    return strstr(verb->arguments, "...") != NULL;
}
