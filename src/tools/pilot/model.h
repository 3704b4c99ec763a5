// What a game supplies to the pilot: a model, which says how things will move, and a mission,
// which says where to go. All that either knows of a run comes from the profile's readings.
#pragma once

#include "base/error.h"
#include "stream/readings.h"
#include "tools/pilot/route.h"

enum {
    HORIZON = 16, // game steps that are foreseen
    MOST_THINGS = 64,
    MOST_GATES = 16,
    POSE_EXTRAS = 11,
};

// The craft and the camera after a step.
typedef struct {
    int16_t x, y;                // on the screen
    int16_t camera;              // the map line at the top of the screen
    int16_t extras[POSE_EXTRAS]; // the model's own
} Pose;

static inline Point pose_place(const Pose *pose) {
    return (Point){pose->x, pose->camera + pose->y};
}

typedef struct {
    uint32_t id; // the same for as long as it lives
    const char *name;
    bool harms, is_shot, is_pickup;
    bool on_map; // its path is in map pixels, not the screen's
    Box box;     // from its position
    Point path[HORIZON + 1];
} Thing;

typedef struct {
    Box cap, body;   // on the map
    int solid_cells; // counted in the game's map
} Gate;

typedef enum {
    PHASE_WAITING, // for a game to be started
    PHASE_BETWEEN, // messages
    PHASE_FLYING,
    PHASE_WRECKED,
    PHASE_SHOPPING,
    PHASE_WON,
    PHASE_LOST,
} Phase;

// The game after one of its steps.
typedef struct {
    uint32_t step;    // the game's own count
    uint32_t buttons; // as the game read them for this step
    Phase phase;
    int level; // from 1
    int lives, shield, cash, score;
    int grace;         // steps for which nothing can hurt
    int resistance;    // the strength left in the gates and bosses that bar the way
    const char *offer; // what fire would buy

    // The rest holds while flying or wrecked.
    Pose pose;
    Box hitbox;      // from the craft's position
    int frame_limit; // the camera's backward limit as the step leaves it in RAM
    int limit;       // as the model takes it to be when the camera next moves
    Goal goal;
    Box bounds; // where that limit lets the craft go, on the map
    int gate_count, thing_count;
    Gate gates[MOST_GATES]; // in the order of play
    Thing things[MOST_THINGS];
} Situation;

typedef struct {
    bool no_restoration; // believes the limit that a frame ends with
    int camera_limit;    // if not negative, supposes this one instead of the game's
} ModelOptions;

typedef enum { SEEN_FAILED, SEEN_NOTHING, SEEN_STEP } Seen;

typedef struct Model Model;

struct Model {
    Situation now;
    Ground ground;

    // Brings `now` and `ground` up to date, if the readings hold a step of this game.
    Seen (*see)(Model *model, Readings readings, Error *error);
    // One step of the craft and the camera.
    void (*move)(const Model *model, Pose *pose, uint32_t buttons);
    // What the mission makes of being there, `step` steps from now, in pixels of detour.
    float (*discomfort)(const Model *model, const Pose *pose, int step);
    // Everything but steering: the trigger in flight, and all buttons in menus and the shop.
    uint32_t (*buttons)(const Model *model);
    void (*close)(Model *model);
};

// NULL when memory runs out.
typedef Model *ModelMaker(const ModelOptions *options);

// Where a thing's box will be on the screen.
static inline Box thing_box(const Thing *thing, int step, int camera) {
    Point at = {thing->path[step].x, thing->path[step].y - (thing->on_map ? camera : 0)};
    return (Box){at.x + thing->box.left, at.y + thing->box.top, at.x + thing->box.right,
                 at.y + thing->box.bottom};
}
