#include "cli/verb_table.h"

#include "cli/option_table.h"

#include <string.h>

#define LOOK_OPTIONS                                                                               \
    "motion art dither palette colours flicker places scaling screen no-channels pack renderer "   \
    "scale "                                                                                       \
    "overlay "
#define A_RECORDING "a recording; 'burnish record' makes one"

const Verb verb_table[] = {
    {"play", "[GAME or RECORDING]", "Play in a window, with HD art and smooth motion.",
     PLAY_EXAMPLE,
     GAME_OPTIONS LOOK_OPTIONS
     "record fullscreen windowed volume mouse-speed settings pilot log-motion",
     verb_play, GAME_FILES " ckp rec"},
    {"record", "[GAME] -o FILE", "Run a game without a window, and keep a recording.",
     "-o run.rec --inputs run.inputs --vbls 3000", GAME_OPTIONS "output pilot pack", verb_record,
     GAME_FILES " ckp", "rec"},
    {"render", "RECORDING -o OUT", "Draw a recording as a video, or as a folder of PNG files.",
     "run.rec -o run.mp4 --compare", LOOK_OPTIONS "output fps from to every drop compare labels",
     verb_render, "rec", ANY_FILE, A_RECORDING},
    {"check", "[GAME]", "Run a game without a window, and report fidelity, coverage and motion.",
     "--inputs run.inputs --motion extrapolate --json",
     GAME_OPTIONS "motion log-motion coverage worst pilot", verb_check, GAME_FILES " ckp"},
    {"inspect", "RECORDING...",
     "Say what recordings, or folders of them, hold; or take one frame apart.",
     "run.rec --frame 200 --pixel 160,100", "frame diff pixel timing", verb_inspect, "rec", NULL,
     "a recording, or a folder of them"},
    {"verify", "RECORDING",
     "Run a recording's inputs again, and name the first frame that differs.", "run.rec",
     "game disk core " FIRMWARE_NAME, verb_verify, "rec", NULL, "a recording"},
    {"probe", "[GAME or RECORDING] -o PROFILE",
     "Find a game's draw routines, and draft its profile.", PROBE_EXAMPLE " --play -o game.lua",
     RUN_OPTIONS "output play settings", verb_probe, GAME_FILES " ckp rec", "lua"},
    {"pilot", "[GAME or RECORDING]",
     "Let the autopilot play, and report; or explore a game that it does not know.",
     "--seed 7 -o flight --videos",
     GAME_OPTIONS
     "output record map videos pack scale player explore no-restoration frame camera-limit",
     verb_pilot, GAME_FILES " ckp rec", FOLDERS},
    {"pack dump", "RECORDING... -o DIR", "Start an art pack from recordings, or add to one.",
     "run.rec -o art", "output force", verb_pack_dump, "rec", FOLDERS, A_RECORDING},
    {"pack upscale", "DIR", "Upscale a pack's art, sparing what was edited.",
     "art --with 'xbrzscale 4 {in} {out}'", "scale with import force", verb_pack_upscale, FOLDERS,
     NULL, "a pack's folder; 'burnish pack dump' makes one"},
    {"pack build", "DIR -o ZIP", "Put what players need of a pack in one ZIP.", "art -o art.zip",
     "output profile", verb_pack_build, FOLDERS, "zip", "the pack's folder"},
    {"pack check", "PACK", "Look for missing art, wrong sizes, rims, bleed and seams.",
     "art.zip --recording run.rec", "recording", verb_pack_check, "zip", NULL,
     "a pack: a folder or a ZIP"},
    {"saves", "[GAME]", "List the versions of a game's own save; bring one back, in or out.",
     CARTRIDGE_EXAMPLE " --export game.sav", "saves restore import export core", verb_saves,
     GAME_FILES " ckp"},
    {"states", "[GAME]", "List the versions of a game's state, or bring one back.",
     CARTRIDGE_EXAMPLE " --restore 3", "slot restore core", verb_states, GAME_FILES " ckp"},
    {"cores", "[GAME]", "List the emulator cores that are installed, or the options of a game's.",
     "game." CORE_ENDING_EXAMPLE, "core core-option settings", verb_cores, GAME_FILES},
    {"settings", "", "Say where the settings and keys of play are kept, and check them.",
     "--create", "settings create defaults", verb_settings},
    {0},
};

const Example example_table[] = {
    {"play", "Play " OWN_GAME ", the game that comes with Burnish."},
    MACHINE_EXAMPLES,
    {"render run.rec -o run.mp4 --compare", "Make a video of it, before and after."},
    {"pack dump run.rec -o art", "Start an art pack from it."},
    {"settings --create", "Write a file in which to change settings and keys."},
    {0},
};

const char about_burnish[] = "Burnish shows retro games in HD with smooth motion.";
const char about_games[] =
    "GAME is " GAME_HELP ", a ZIP of one, or a checkpoint; left out, it is " OWN_GAME ".";

const Verb *verb_find(int argc, const char **argv, int *words) {
    Phrase both = phrase_of("%s %s", argc > 0 ? argv[0] : "", argc > 1 ? argv[1] : "");
    for (const Verb *verb = verb_table; argc > 0 && verb->name; verb++) {
        *words = verb_second_word(verb) ? 2 : 1;
        if (strcmp(*words == 2 ? both.text : argv[0], verb->name) == 0)
            return verb;
    }
    return NULL;
}

Phrase verb_first_word(const Verb *verb) {
    return phrase_of("%.*s", (int)strcspn(verb->name, " "), verb->name);
}

const char *verb_second_word(const Verb *verb) {
    const char *space = strchr(verb->name, ' ');
    return space ? space + 1 : NULL;
}

Phrase verb_second_words(const char *first) {
    Phrase phrase = {0};
    for (const Verb *verb = verb_table; verb->name; verb++)
        if (verb_second_word(verb) && strcmp(verb_first_word(verb).text, first) == 0)
            phrase_add(&phrase, " ", "%s", verb_second_word(verb));
    return phrase;
}
