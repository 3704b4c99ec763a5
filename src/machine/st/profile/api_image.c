// The global `image`.
#include "machine/st/profile/internal.h"

#include "machine/st/profile/fields.h"

#include <string.h>

enum { MOST_STRIDE = 1 << 24 };

static const char image_type[] = "image";

const LuaImage *api_to_image(lua_State *lua, int index) {
    return luaL_testudata(lua, index, image_type);
}

LuaImage *api_new_image(lua_State *lua, ImageFormat format, int width, int height) {
    size_t size = image_pixel_size(format) * width * height;
    LuaImage *image = lua_newuserdatauv(lua, sizeof *image + size, 0);
    *image = (LuaImage){format, width, height};
    luaL_setmetatable(lua, image_type);
    return image;
}

// From the fields `width` and `height`.
static Box read_area(lua_State *lua) {
    field_require(lua, "width");
    field_require(lua, "height");
    int width = (int)field_integer(lua, "width", 0, 1, IMAGE_MAX_SIDE);
    return (Box){0, 0, width, (int)field_integer(lua, "height", 0, 1, IMAGE_MAX_SIDE)};
}

static LuaImage *push_image(lua_State *lua, ImageFormat format) {
    Box area = read_area(lua);
    return api_new_image(lua, format, area.right, area.bottom);
}

static PlanarLayout read_layout(lua_State *lua, int width) {
    field_require(lua, "address");
    PlanarLayout layout = {.address = field_integer(lua, "address", 0, 0, UINT32_MAX) & 0xffffff,
                           .planes = (int)field_integer(lua, "planes", 4, 1, PLANAR_MAX_PLANES),
                           .plane_stride =
                               field_integer(lua, "plane_stride", 2, -MOST_STRIDE, MOST_STRIDE),
                           .masked = field_is_given(lua, "mask"),
                           .mask_offset = field_integer(lua, "mask", 0, -MOST_STRIDE, MOST_STRIDE),
                           .mask_draws = field_flag(lua, "mask_draws")};
    layout.group_stride = field_integer(lua, "group_stride", (layout.planes + layout.masked) * 2,
                                        -MOST_STRIDE, MOST_STRIDE);
    layout.row_stride = field_integer(lua, "row_stride", (width + 15) / 16 * layout.group_stride,
                                      -MOST_STRIDE, MOST_STRIDE);
    return layout;
}

// Applies the fields `transparent` and `colours`.
static void recolour(lua_State *lua, LuaImage *image) {
    if (!field_is_given(lua, "transparent") && !field_is_given(lua, "colours"))
        return;
    uint8_t map[256];
    for (int i = 0; i < 256; i++)
        map[i] = (uint8_t)i;
    if (lua_getfield(lua, 1, "colours") != LUA_TNIL) {
        if (!lua_istable(lua, -1))
            luaL_error(lua, "'colours' must be a list of indices");
        for (int i = 0; i < IMAGE_CLEAR && i < (int)lua_rawlen(lua, -1); i++) {
            lua_rawgeti(lua, -1, i + 1);
            map[i] = (uint8_t)value_integer(lua, -1, "colours", 0, IMAGE_CLEAR);
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
    map[field_integer(lua, "transparent", IMAGE_CLEAR, 0, IMAGE_CLEAR)] = IMAGE_CLEAR;
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = map[image->pixels[i]];
}

static int image_planar(lua_State *lua) {
    fields_allow(lua, (const char *[]){"address", "width", "height", "planes", "plane_stride",
                                       "group_stride", "row_stride", "mask", "mask_draws",
                                       "transparent", "colours", NULL});
    const Guest *guest = api_machine(lua);
    Box area = read_area(lua);
    PlanarLayout layout = read_layout(lua, area.right);
    if (!planar_fits(&layout, area, guest->ram_size)) {
        api_blame_value(lua);
        return luaL_error(lua, "an image of %d by %d at address %I goes outside RAM", area.right,
                          area.bottom, (lua_Integer)layout.address);
    }
    LuaImage *image = api_new_image(lua, IMAGE_INDEXED, area.right, area.bottom);
    planar_decode(&layout, area, guest->ram, image->pixels);
    recolour(lua, image);
    return 1;
}

static void copy_pixels(lua_State *lua, LuaImage *image) {
    size_t size = image_pixel_size(image->format) * image->width * image->height;
    if (lua_getfield(lua, 1, "pixels") != LUA_TSTRING || lua_rawlen(lua, -1) != size)
        luaL_error(lua, "'pixels' must be a string of %d bytes", (int)size);
    memcpy(image->pixels, lua_tostring(lua, -1), size);
    lua_pop(lua, 1);
}

static int image_indexed(lua_State *lua) {
    fields_allow(lua,
                 (const char *[]){"width", "height", "pixels", "transparent", "colours", NULL});
    LuaImage *image = push_image(lua, IMAGE_INDEXED);
    copy_pixels(lua, image);
    recolour(lua, image);
    return 1;
}

static int image_rgba(lua_State *lua) {
    fields_allow(lua, (const char *[]){"width", "height", "pixels", NULL});
    LuaImage *image = push_image(lua, IMAGE_DIRECT);
    copy_pixels(lua, image);
    for (int i = 0; i < image->width * image->height; i++) {
        uint8_t *pixel = image->pixels + i * sizeof(Colour);
        Colour colour = (Colour)pixel[3] << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        memcpy(pixel, &colour, sizeof colour);
    }
    return 1;
}

static int read_property(lua_State *lua) {
    const LuaImage *image = luaL_checkudata(lua, 1, image_type);
    int which = luaL_checkoption(lua, 2, NULL, (const char *[]){"width", "height", NULL});
    lua_pushinteger(lua, which ? image->height : image->width);
    return 1;
}

void api_add_type(lua_State *lua, const char *name) {
    luaL_newmetatable(lua, name);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    // Hidden, or a profile could give the type a finalizer.
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

void api_open_image(lua_State *lua) {
    lua_pushcfunction(lua, read_property);
    api_add_type(lua, image_type);
    static const luaL_Reg functions[] = {
        {"planar", image_planar}, {"indexed", image_indexed}, {"rgba", image_rgba}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    lua_setglobal(lua, "image");
}
