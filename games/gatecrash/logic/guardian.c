#include "logic/guardian.h"

#include "logic/effects.h"
#include "logic/enemies.h"

enum {
    STATION_Y = 42,
    EYE_DROP = 14,
    SHOULDER_X = 38,
    SHOULDER_Y = 6,
    LINKS = 3,
    LINK_LENGTH = 12,
    VOLLEY_STEPS = 32, // a power of two
    VOLLEY_SPREAD = 18,
    BREAK_UP_STEPS = 26,
    FAREWELL_STEPS = 64,
};

static Object *add_part(Game *game, Kind kind, int16_t side, int16_t joint) {
    Object *part = object_allocate(&game->pool, kind, game->guardian.x, game->guardian.y);
    if (part) {
        part->side = side;
        part->joint = joint;
        part->reload = 40 + 10 * side;
        part->health += game->lap * (part->health / 4);
    }
    return part;
}

void guardian_wake(Game *game) {
    Guardian *guardian = &game->guardian;
    guardian->awake = true;
    guardian->age = 0;
    guardian->x = fixed(SCREEN_WIDTH / 2);
    guardian->y = fixed(-70);
    // The level cannot end without the eye, so nothing else may crowd it out of the pool.
    Object *eye = add_part(game, KIND_EYE, 0, 0);
    if (!eye) {
        object_destroy(&game->pool.slots[OBJECT_LIMIT - 1]);
        eye = add_part(game, KIND_EYE, 0, 0);
    }
    eye->health -= guardian->wounds;
    add_part(game, KIND_CARAPACE, 0, 0);
    for (int16_t side = -1; side <= 1; side += 2)
        for (int joint = 0; joint <= LINKS; joint++)
            add_part(game, joint < LINKS ? KIND_LINK : KIND_CLAW, side, joint);
}

static void die(Game *game) {
    Guardian *guardian = &game->guardian;
    guardian->dying++;
    if (guardian->dying < BREAK_UP_STEPS && guardian->dying & 1)
        explode_near(game, guardian->x, guardian->y, 30);
    if (guardian->dying == BREAK_UP_STEPS) {
        for (int16_t spoke = 0; spoke < 6; spoke++) {
            Angle angle = (Angle)(spoke * 43);
            Fixed x = guardian->x + cosine(angle, 32), y = guardian->y + sine(angle, 20);
            explode(game, KIND_BLAST, x, y);
            object_allocate(&game->pool, KIND_COIN, x, y);
        }
        game_sound(game, SOUND_COLLAPSE);
    }
    if (guardian->dying >= FAREWELL_STEPS + BREAK_UP_STEPS && game->player.lives > 0)
        game->next_screen = SCREEN_CLEAR;
}

void guardian_step(Game *game) {
    Guardian *guardian = &game->guardian;
    if (guardian->dying) {
        die(game);
    } else if (guardian->awake) {
        guardian->age = (guardian->age + 1) & 0x3FFF;
        Fixed station = fixed(STATION_Y) + sine((Angle)(guardian->age * 6), 16);
        guardian->x = fixed(SCREEN_WIDTH / 2) + sine((Angle)(guardian->age * 3), 64);
        guardian->y += (station - guardian->y) / 8;
    }
}

// Each joint repeats the one before it a little later, so that the arm ripples.
static void place_on_arm(const Guardian *guardian, Object *part) {
    Fixed out = fixed(SHOULDER_X), down = fixed(SHOULDER_Y);
    for (int16_t joint = 0; joint <= part->joint; joint++) {
        Angle beat = (Angle)(guardian->age * 7 - joint * 20 + part->side * 40);
        Angle angle = (Angle)(20 + joint * 14 + whole(sine(beat, 26)));
        out += cosine(angle, LINK_LENGTH);
        down += sine(angle, joint == LINKS ? LINK_LENGTH + 3 : LINK_LENGTH);
    }
    part->x = guardian->x + (part->side < 0 ? -out : out);
    part->y = guardian->y + down;
}

void part_update(Game *game, Object *part) {
    const Guardian *guardian = &game->guardian;
    // It comes apart from the claws inward.
    if (guardian->dying >= (part->side ? 2 + 3 * (LINKS - part->joint) : BREAK_UP_STEPS)) {
        object_destroy(part);
        explode(game, KIND_SPARK, part->x, part->y);
    } else if (part->side) {
        place_on_arm(guardian, part);
    } else {
        part->x = guardian->x;
        part->y = guardian->y;
        part->flashing = (guardian->dying & 3) == 2;
    }
}

void eye_update(Game *game, Object *eye) {
    const Guardian *guardian = &game->guardian;
    eye->x = guardian->x;
    eye->y = guardian->y + fixed(EYE_DROP);
    // The pupil flares before each volley, as a warning.
    int16_t beat = guardian->age & (VOLLEY_STEPS - 1);
    object_show(eye, clamp((beat - (VOLLEY_STEPS - 2 * EYE_FRAMES)) / 2, 0, EYE_FRAMES - 1));
    if (beat != VOLLEY_STEPS - 1)
        return;
    Angle aim = angle_to_ship(game, eye);
    for (int16_t shot = -2; shot <= 2; shot++)
        plasma_fire(game, eye, (Angle)(aim + shot * VOLLEY_SPREAD), 10);
}

void claw_update(Game *game, Object *claw) {
    object_show(claw, (claw->age >> 2) & 1);
    if (!game->guardian.dying && enemy_may_fire(game, claw, 36))
        plasma_fire(game, claw, angle_to_ship(game, claw), 8);
    part_update(game, claw);
}
