// What the page asks of the C code. After a call that returns false, player_error says why.
#pragma once

#include "core/page.h"

typedef struct Player Player;

// With a WebGL2 context on the canvas that the selector names, and Gatecrash as its show. NULL if
// the browser gives none.
FOR_PAGE Player *player_create(const char *selector);
FOR_PAGE const char *player_error(const Player *player);

// Goes back to the game that was being played, or starts one. It takes the pack off.
FOR_PAGE void player_play_gatecrash(Player *player);
// Takes the pack off too. If it fails, the old show goes on.
FOR_PAGE bool player_open_recording(Player *player, const char *path);
// Dresses the show in the pack that the page holds, for a canvas of this scale.
FOR_PAGE bool player_open_pack(Player *player, const char *name, int scale);
FOR_PAGE bool player_close_pack(Player *player);
// Gives the page a note if the pack was made for another profile than the recording's.
FOR_PAGE void player_explain_pack(Player *player);
// Decodes one image of the pack before it is needed. False when none is left, which is no failure.
FOR_PAGE bool player_read_ahead(Player *player);

// By the names that the command line has for them.
FOR_PAGE bool player_set_motion(Player *player, const char *name);
// `held` names buttons as an inputs file does, such as "up fire".
FOR_PAGE bool player_advance(Player *player, double seconds, char *held);
// A glimpse is quick, but its art may be traced a little differently from `burnish render`'s.
FOR_PAGE bool player_seek(Player *player, uint32_t vbl, bool glimpse);

// `split` is the share of the width, from the left, that shows the game's own picture.
FOR_PAGE bool player_draw(Player *player, int scale, bool hd, float split);
FOR_PAGE void player_lose_context(Player *player);

// How things stand, as a JSON object; `Status` in src/core.ts has its members.
FOR_PAGE const char *player_status(Player *player);
FOR_PAGE const char *player_describe(Player *player);
