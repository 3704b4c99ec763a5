// The global `draw`.
#include "machine/st/profile/internal.h"

#include "base/hash.h"
#include "machine/st/profile/fields.h"

#include <math.h>
#include <string.h>

static const char renewals_by_slot[] = "burnish.renewals";

static const Box whole_screen = {0, 0, SCREEN_COLUMNS, SCREEN_LINES};

static const char *const quad_fields[] = {
    "image",    "x",      "y",      "origin_x",   "origin_y",     "slot",
    "part",     "hint",   "clip",   "camera",     "ink",          "phase_x",
    "phase_y",  "width",  "height", "flip_x",     "flip_y",       "source_x",
    "source_y", "wrap_x", "wrap_y", "parallax_x", "parallax_y",   "channel",
    "addition", "alpha",  "tint",   "alpha_test", "writes_depth", NULL};

Command *api_command(lua_State *lua, CommandKind kind, size_t extra) {
    api_machine(lua);
    CommandList *list = profile_of(lua)->commands;
    Command *command = command_add(list, kind, extra);
    if (command) {
        command->hook = profile_of(lua)->hook;
        return command;
    }
    api_blame_value(lua);
    luaL_error(lua, "more than %d MiB drawn within one VBL", (int)(list->capacity >> 20));
    return NULL;
}

static Box read_clip(lua_State *lua) {
    int sides[4] = {0, 0, SCREEN_COLUMNS, SCREEN_LINES};
    int type = lua_getfield(lua, 1, "clip");
    if (type != LUA_TNIL && type != LUA_TTABLE)
        luaL_error(lua, "'clip' must be {left, top, right, bottom}");
    for (int i = 0; type == LUA_TTABLE && i < 4; i++) {
        lua_geti(lua, -1, i + 1);
        sides[i] = (int)value_integer(lua, -1, "clip", -QUAD_MAX_REACH, QUAD_MAX_REACH);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return (Box){sides[0], sides[1], sides[2], sides[3]};
}

static void read_identity(lua_State *lua, Quad *quad) {
    bool known = field_is_given(lua, "slot"), hinted = field_is_given(lua, "hint");
    if (known && hinted)
        luaL_error(lua, "give 'slot' or 'hint', not both");
    if (!known && (quad->motion == CLASS_HUD || quad->motion == CLASS_TERRAIN))
        return;
    if (!known)
        quad->flags |= QUAD_GUESSED_ID;
    if (!known && !hinted)
        return;
    int64_t name[4] = {field_integer(lua, known ? "slot" : "hint", 0, INT64_MIN, INT64_MAX),
                       field_integer(lua, "part", 0, INT64_MIN, INT64_MAX), quad->motion};
    lua_getfield(lua, LUA_REGISTRYINDEX, renewals_by_slot);
    lua_rawgeti(lua, -1, name[0]);
    name[3] = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    // The top bit is the matcher's.
    quad->id = XXH3_64bits(name, sizeof name) >> 1 | 1;
}

static Vec2 read_pair(lua_State *lua, const char *x, const char *y) {
    return (Vec2){field_number(lua, x, 0), field_number(lua, y, 0)};
}

static bool is_fraction(float value) {
    return value >= 0 && value < 1;
}

// What the game drew has to equal the emulator's picture, so only an addition may be blended.
static void read_blending(lua_State *lua, const LuaImage *image, Quad *quad) {
    bool direct = image && image->format == IMAGE_DIRECT;
    quad->alpha = field_integer(lua, "alpha", 255, 0, 255);
    quad->tint = field_integer(lua, "tint", 0xffffff, 0, 0xffffff);
    quad->alpha_test = field_integer(lua, "alpha_test", 0, 0, 255);
    quad->flags |= (field_flag(lua, "addition") ? QUAD_ADDITION : 0) |
                   (field_flag(lua, "writes_depth") ? QUAD_WRITES_DEPTH : 0) |
                   (direct ? QUAD_FINISHED : 0);
    bool blended = direct || quad->alpha != 255 || quad->tint != 0xffffff || quad->alpha_test ||
                   quad->flags & QUAD_WRITES_DEPTH;
    if (blended && !(quad->flags & QUAD_ADDITION))
        luaL_error(lua, "alpha, tint, depth and RGBA images need 'addition = true'");
}

static void read_channel(lua_State *lua, Quad *quad) {
    if (lua_getfield(lua, 1, "channel") != LUA_TNIL) {
        const Channel *channel = api_to_channel(lua, -1);
        if (channel)
            quad->channel = *channel;
        else
            luaL_error(lua, "'channel' must come from channel.new");
    }
    lua_pop(lua, 1);
}

static Quad read_quad(lua_State *lua, MotionClass motion, const LuaImage *image) {
    Quad quad = quad_at(NULL, field_number(lua, "x", 0), field_number(lua, "y", 0));
    quad.motion = motion;
    quad.origin = read_pair(lua, "origin_x", "origin_y");
    quad.size = (Vec2){field_number(lua, "width", image ? image->width : 1),
                       field_number(lua, "height", image ? image->height : 1)};
    quad.clip = read_clip(lua);
    quad.source = read_pair(lua, "source_x", "source_y");
    quad.wrap = read_pair(lua, "wrap_x", "wrap_y");
    quad.phase = read_pair(lua, "phase_x", "phase_y");
    quad.parallax = read_pair(lua, "parallax_x", "parallax_y");
    quad.camera = field_integer(lua, "camera", motion == CLASS_TERRAIN, 0, FRAME_MAX_CAMERAS);
    quad.ink = field_integer(lua, "ink", 0, 0, IMAGE_CLEAR - 1);
    quad.flags = (field_flag(lua, "flip_x") ? QUAD_FLIP_X : 0) |
                 (field_flag(lua, "flip_y") ? QUAD_FLIP_Y : 0) |
                 (image && field_is_given(lua, "ink") ? QUAD_SILHOUETTE : 0);
    if (quad.size.x < 0 || quad.size.y < 0 || quad.wrap.x < 0 || quad.wrap.y < 0) {
        api_blame_value(lua);
        luaL_error(lua, "a size or a wrap period cannot be negative");
    }
    if (!is_fraction(quad.phase.x) || !is_fraction(quad.phase.y))
        luaL_error(lua, "a phase must be at least 0 and below 1");
    read_blending(lua, image, &quad);
    read_channel(lua, &quad);
    read_identity(lua, &quad);
    return quad;
}

static int draw_quad(lua_State *lua) {
    const Profile *profile = profile_of(lua);
    const Guest *guest = api_machine(lua);
    fields_allow(lua, quad_fields);
    bool has_image = lua_getfield(lua, 1, "image") != LUA_TNIL;
    const LuaImage *image = api_to_image(lua, -1);
    if (has_image ? !image : !field_is_given(lua, "ink"))
        return luaL_error(lua,
                          "a quad needs an 'image' from image.planar, or an 'ink' to fill with");
    Quad quad = read_quad(lua, (MotionClass)lua_tointeger(lua, lua_upvalueindex(1)), image);

    Box seen = box_intersection(box_intersection(quad_box(&quad, 1), quad.clip), whole_screen);
    if (!profile->canvas || box_is_empty(seen) || quad.flags & QUAD_ADDITION)
        seen = (Box){0};
    size_t image_size = image ? image_pixel_size(image->format) * image->width * image->height : 0;
    size_t beneath_size = (size_t)(seen.right - seen.left) * (seen.bottom - seen.top);
    Command *command = api_command(lua, COMMAND_QUAD, image_size + beneath_size);
    command->quad = quad;
    command->buffer = profile->canvas;
    command->beneath = seen;
    if (image) {
        command->format = image->format;
        command->width = image->width;
        command->height = image->height;
        memcpy(command_payload(command), image->pixels, image_size);
    }
    PlanarLayout canvas = planar_screen(profile->canvas);
    planar_decode(&canvas, seen, guest->ram, command_beneath(command));
    return 0;
}

static uint32_t check_buffer(lua_State *lua) {
    PlanarLayout layout = planar_screen(luaL_checkinteger(lua, 1) & 0xffffff);
    if (!planar_fits(&layout, whole_screen, api_machine(lua)->ram_size)) {
        api_blame_value(lua);
        luaL_error(lua, "a screen at address %I goes outside RAM", (lua_Integer)layout.address);
    }
    return (uint32_t)layout.address;
}

static int draw_canvas(lua_State *lua) {
    profile_of(lua)->canvas = lua_isnoneornil(lua, 1) ? 0 : check_buffer(lua);
    return 0;
}

static int draw_present(lua_State *lua) {
    uint32_t buffer = check_buffer(lua);
    const char *conditions = profile_of(lua)->conditions;
    size_t size = strlen(conditions) + 1;
    memcpy(command_payload(api_command(lua, COMMAND_CONDITIONS, size)), conditions, size);
    api_command(lua, COMMAND_PRESENT, 0)->buffer = buffer;
    profile_of(lua)->canvas = 0;
    return 0;
}

static int draw_camera(lua_State *lua) {
    fields_allow(lua, (const char *[]){"number", "x", "y", NULL});
    int number = (int)field_integer(lua, "number", 1, 1, FRAME_MAX_CAMERAS);
    Vec2 position = read_pair(lua, "x", "y");
    Command *command = api_command(lua, COMMAND_CAMERA, 0);
    command->number = number;
    command->position = position;
    return 0;
}

static int draw_cut(lua_State *lua) {
    api_command(lua, COMMAND_CUT, 0);
    return 0;
}

static int draw_condition(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    const char *value = lua_isnoneornil(lua, 2) ? NULL : luaL_tolstring(lua, 2, NULL);
    if (!conditions_set(profile_of(lua)->conditions, name, value))
        return luaL_error(lua,
                          "a condition's name and value are of letters, digits, _, - and ., and "
                          "all together take at most %d",
                          CONDITIONS_SIZE - 1);
    return 0;
}

static int draw_renew(lua_State *lua) {
    lua_Integer slot = luaL_checkinteger(lua, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, renewals_by_slot);
    lua_pushinteger(lua, (lua_Integer)++profile_of(lua)->renewals);
    lua_rawseti(lua, -2, slot);
    return 0;
}

void api_open_draw(lua_State *lua) {
    static const luaL_Reg functions[] = {{"canvas", draw_canvas},
                                         {"present", draw_present},
                                         {"camera", draw_camera},
                                         {"cut", draw_cut},
                                         {"renew", draw_renew},
                                         {"condition", draw_condition},
                                         {NULL, NULL}};
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, renewals_by_slot);
    luaL_newlib(lua, functions);
    for (int motion = 0; motion < CLASS_RESIDUAL; motion++) {
        lua_pushinteger(lua, motion);
        lua_pushcclosure(lua, draw_quad, 1);
        lua_setfield(lua, -2, motion_class_name(motion));
    }
    lua_setglobal(lua, "draw");
}
