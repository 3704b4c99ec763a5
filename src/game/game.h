// A game, opened from a plain config, with its saves, its states and its recording.
//
//     Game game;
//     if (game_open(&game, &config, error)) {
//         while (game_next(&game, &input, 0, &tick, error) == SOURCE_TICK)
//             use(&tick);
//         game_finish(&game, error);
//     }
//     game_close(&game);
#pragma once

#include "base/temp_folder.h"
#include "game/save_keeper.h"
#include "game/session.h"
#include "machine/kinds.h"
#include "record/recorder.h"

typedef struct Game Game;

// Plays a game's session beside the user, as the pilot does.
typedef struct {
    Source *(*open)(const Game *game, const void *config, Error *error);
    Input (*held)(const Source *source); // during the next VBL
    const void *config;
} Autoplayer;

// Only the listener has to be set. All that it points to must outlast the game.
typedef struct {
    const char *subject;            // a game or a checkpoint; NULL for our own game
    const char *firmware, *profile; // a file, "none", or NULL to look for one
    const char *game;               // where a checkpoint's or a recording's is now, or "none"
    const char *usual_firmware, *usual_game; // the first places to look
    const char *saves;                       // their folder, "none", or NULL
    const char *inputs, *checkpoints;        // a script, and a folder to keep them in
    PathList disks;
    PathList packs; // that it will be shown with, for what they need of it
    CoreChoice cores;
    json_t *model;        // as for a kind's choose_model
    const json_t *chosen; // options as a Setup has them, for each game by its key; or NULL
    bool has_seed;
    uint32_t seed;
    // It ends at `vbls` from power-on, or else after `length` from its start, or else never.
    uint32_t vbls, length;
    bool is_live;      // a player is at it: saves are kept unasked, and little ends the game
    bool spares_saves; // the game starts from its saves, but what it writes is thrown away
    CaptureMode capture;
    TraceLevel trace_level;
    Autoplayer autoplayer;
    const Listener *listener;
} GameConfig;

struct Game {
    GameConfig config;
    Setup setup;
    TempFolder unpacked; // the profile, if that came in a pack
    Machine *machine;    // the session cannot go on after anything else has moved it
    Source *session;
    Source *source;      // the session, or the autoplayer that plays it
    json_t *about;       // for a recording or a checkpoint
    char path[PATH_MAX]; // where the user has it; empty if that is not known
    int place;           // which of the user's copies it is (places.h)
    bool lacks_folder;   // it is from a checkpoint, and the files that lay beside it were not found
    int disk;            // in drive A as the session began, from 1
    InputScript script;
    uint32_t step;
    Input held_at_start;
    Recorder *recorder;
    uint64_t state_hash; // once it is finished

    SaveKeeper keeper;
    uint32_t kept_vbl, first_unkept_vbl;
    double time;
    bool saving_fails;
    Error trouble; // the first that live play went on from
};

// Accepts NULL.
bool is_checkpoint(const char *subject);

// Close the game even if one of these three fails.
// Only tells what the game is, and starts no emulator.
bool game_read(Game *game, const GameConfig *config, Error *error);
bool game_open(Game *game, const GameConfig *config, Error *error);
// Starts the game as a recording with this description did, but with no profile unless one is
// named.
bool game_open_again(Game *game, const GameConfig *config, const json_t *about, Error *error);
// The emulator that a recording or checkpoint was made with, or NULL if it is this game's too.
const char *game_other_emulator(const Game *game, const json_t *about);
void game_close(Game *game);
// What a player's states and choices are kept under. It outlives the builds of our own game.
const char *game_key(const Game *game);
// For a game that has only been read.
bool game_find_profile(Game *game, Error *error);

// From now until it is finished.
bool game_record(Game *game, const char *path, Error *error);
// Takes over the recording, if there is one, of a game that gives way to this.
bool game_take_recording(Game *game, Game *old, Error *error);
// As a source's `next`. It also keeps the recording, the checkpoints and the saves.
SourceResult game_next(Game *game, const Input *input, int foresight, Tick *tick, Error *error);
// A moment between two ticks, to which a game can go back with its recording.
typedef struct {
    SessionMark session;
    off_t recording;
} GameMark;

// These are as session_mark and session_go_back.
bool game_mark(Game *game, int slot, GameMark *mark, Error *error);
bool game_go_back(Game *game, const GameMark *mark, uint32_t vbl, uint32_t step, Error *error);
// Completes the recording and writes the saves. Live, this fails with the game's `trouble`.
bool game_finish(Game *game, Error *error);
// `shown` gives it a cover, and may be NULL. `keeps_old` is as for state_write.
bool game_save(const Game *game, const Input *held, const Frame *shown, const char *path,
               bool keeps_old, Error *error);
