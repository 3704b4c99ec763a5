// The command line.
#pragma once

#include "base/listener.h"
#include "motion/timeline.h"
#include "pilot/player.h"
#include "stream/input.h"
#include "stream/trace.h"

typedef enum { LOOK_EMULATOR, LOOK_ORIGINAL, LOOK_HD, LOOK_COUNT } Look;
typedef enum { RENDERER_CPU, RENDERER_GL, RENDERER_AUTO } RendererChoice;

enum { DEFAULT_VBLS = 3000, MOST_DROPS = 64, MOST_PACKS = 8, FULL_VOLUME = 100 };

typedef enum {
    OPTION_OUTPUT = 1,
    OPTION_TOS,
    OPTION_PROFILE,
    OPTION_INPUTS,
    OPTION_DISK,
    OPTION_ONE_DRIVE,
    OPTION_MACHINE,
    OPTION_MONO,
    OPTION_SAVES,
    OPTION_SEED,
    OPTION_VBLS,
    OPTION_CHECKPOINTS,
    OPTION_GAME,
    OPTION_MOTION,
    OPTION_ART,
    OPTION_NO_CHANNELS,
    OPTION_PACK,
    OPTION_RENDERER,
    OPTION_SCALE,
    OPTION_RECORD,
    OPTION_FULLSCREEN,
    OPTION_WINDOWED,
    OPTION_VOLUME,
    OPTION_SETTINGS,
    OPTION_CREATE,
    OPTION_DEFAULTS,
    OPTION_FPS,
    OPTION_FROM,
    OPTION_TO,
    OPTION_EVERY,
    OPTION_DROP,
    OPTION_COMPARE,
    OPTION_LABELS,
    OPTION_FRAME,
    OPTION_DIFF,
    OPTION_PIXEL,
    OPTION_TIMING,
    OPTION_COVERAGE,
    OPTION_WITH,
    OPTION_IMPORT,
    OPTION_EXPORT,
    OPTION_RESTORE,
    OPTION_RECORDING,
    OPTION_FORCE,
    OPTION_OVERLAY,
    OPTION_PLAY,
    OPTION_PILOT,
    OPTION_PLAYER,
    OPTION_EXPLORE,
    OPTION_NO_RESTORATION,
    OPTION_CAMERA_LIMIT,
    OPTION_MAP,
    OPTION_VIDEOS,
    OPTION_LOG_MOTION,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_COUNT,
} OptionId;

_Static_assert(OPTION_COUNT <= 64, "Options.given and Verb.takes have one bit for each option");

#define TAKES(name) (UINT64_C(1) << OPTION_##name)
#define TAKES_A_MACHINE (TAKES(MACHINE) | TAKES(MONO) | TAKES(ONE_DRIVE))
#define TAKES_A_GAME                                                                               \
    (TAKES(TOS) | TAKES(PROFILE) | TAKES(INPUTS) | TAKES(SEED) | TAKES(VBLS) |                     \
     TAKES(CHECKPOINTS) | TAKES_A_MACHINE | TAKES(DISK) | TAKES(SAVES) | TAKES(GAME))

typedef struct {
    char *subject; // the game or recording; NULL for Gatecrash
    char *output, *tos, *profile, *inputs, *record;
    char **subjects; // all of them, for a command that takes many
    int subject_count;
    char *checkpoints, *game, *coverage, *map;
    char *with, *import, *export, *recording, *settings;
    const char *usual_tos;   // for a game that needs one and is given none; set by commands
    const char *usual_game;  // the first place to look for a checkpoint's; set by commands
    char *packs[MOST_PACKS]; // the last lies on top
    int pack_count;
    char *disks[MOST_DISKS], *saves;
    int disk_count;
    bool ste;
    // These are set by commands, not by users.
    bool is_live;             // a player is at it: saves are kept unasked, and little ends the game
    bool spares_saves;        // the game starts from its saves, but what it writes is thrown away
    const Listener *listener; // hears what a player should see; NULL for standard error alone
    uint64_t given;           // a TAKES bit for each option on the command line
    uint32_t seed, vbls, from, to, every, scale, frame, diff, pixel[2], camera_limit, volume,
        restore;
    double fps;
    MotionMode motion;
    Look look;
    PlayerKind player;
    TraceLevel trace_level; // set by commands, not by users
    RendererChoice renderer;
    int drops[MOST_DROPS], drop_count;
} Options;

// The files that a shell should offer: endings with spaces between, or one of these.
#define ANY_FILE ""
#define FOLDERS "/"

typedef struct {
    const char *name;      // one word, or two
    const char *arguments; // with "..." it takes many files, and with " -o " it needs that
    const char *summary, *example;
    uint64_t takes; // beside --json and --help
    bool (*run)(const Options *options, Error *error);
    const char *reads, *writes; // the files for its arguments and for -o; NULL if there are none
} Verb;

Options options_default(void);
// `argv[0]` is the verb. Free the options even if this fails.
bool options_parse(Options *options, const Verb *verb, int argc, const char **argv, Error *error);
// For an option that takes a value. An error begins with the option's name, without dashes.
bool options_set(Options *options, OptionId id, char *text, Error *error);
void options_free(Options *options);

const char *look_name(Look look);
