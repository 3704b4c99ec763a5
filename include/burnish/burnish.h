// Burnish for ports and emulators: hand it each game frame's sprites, and get HD pictures with
// smooth motion for any moment. With no sprites to give, see burnish_show_picture.
//
//     burnish_stage_options options = burnish_default_stage_options();
//     burnish_stage *stage;
//     burnish_stage_create(&options, &stage);
//
//     // At each step of the game:
//     burnish_quad ship = burnish_default_quad();
//     ship.image = ship_image;
//     ship.id = 1;
//     ship.x = x;
//     ship.y = y;
//     burnish_draw(stage, &ship);
//     burnish_end_frame(stage, game_time);
//
//     // At each refresh of the display:
//     burnish_render(stage, now, pixels, pitch);
//
// Positions and sizes are in the game's pixels, and times in seconds on any one clock: the library
// reads none itself. A stage is used by one thread at a time; images may be shared by all.
//
// Take each structure from its burnish_default function. Later versions add fields at the end, and
// know by `size` which ones the caller has. No pointer is kept after a call, and none may be NULL,
// unless a comment says so.
//
// gl.h draws with OpenGL instead, look.h styles the picture, and packs.h brings in hand-made art.
#ifndef BURNISH_H
#define BURNISH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BURNISH_API __attribute__((visibility("default")))

#define BURNISH_VERSION_MAJOR 1
#define BURNISH_VERSION_MINOR 1
#define BURNISH_VERSION_PATCH 0
#define BURNISH_VERSION_NUMBER                                                                     \
    (BURNISH_VERSION_MAJOR * 10000 + BURNISH_VERSION_MINOR * 100 + BURNISH_VERSION_PATCH)

// The BURNISH_VERSION_NUMBER of the library that is running.
BURNISH_API int burnish_version(void);

// Later versions may add failures. A stage stays usable after any.
typedef enum {
    BURNISH_OK,
    BURNISH_ERROR_ARGUMENT, // out of range, not finite, or out of order
    BURNISH_ERROR_LIMIT,    // such as 16,384 quads in a frame, or pixels on an image's side
    BURNISH_ERROR_MEMORY,
    BURNISH_ERROR_FILE,    // cannot be read or written, or is not what it should be
    BURNISH_ERROR_GRAPHICS // OpenGL has no context, or has failed
} burnish_result;

// A few words in English, which last for ever. burnish_last_error says more.
BURNISH_API const char *burnish_result_text(burnish_result result);

// Images

typedef struct burnish_image burnish_image;

// Both copy rows without padding, and leave NULL in `image` if they fail. An image is known by its
// pixels, so making an equal one again costs no upscaling.
//
// An index takes its colour from the palette. 255 is transparent, as is one past the palette.
BURNISH_API burnish_result burnish_image_create_indexed(int width, int height,
                                                        const uint8_t *indices,
                                                        burnish_image **image);
// 0xAARRGGBB, premultiplied.
BURNISH_API burnish_result burnish_image_create_argb(int width, int height, const uint32_t *pixels,
                                                     burnish_image **image);
// Safe while frames still show the image. Accepts NULL.
BURNISH_API void burnish_image_release(burnish_image *image);

// Stages

typedef enum {
    BURNISH_MOTION_HOLD,        // repeats the frame
    BURNISH_MOTION_LINEAR,      // continues the last step
    BURNISH_MOTION_EXTRAPOLATE, // predicts from the last few steps
    BURNISH_MOTION_INTERPOLATE, // blends the last two frames, and so is one frame late
    BURNISH_MOTION_LOOKAHEAD    // extrapolates unless something is foreseen
} burnish_motion;

typedef enum {
    BURNISH_ART_ORIGINAL, // the game's own picture: no additions and no channels
    BURNISH_ART_HD
} burnish_art;

typedef struct {
    size_t size;
    int width, height; // 320 by 200
    int scale;         // picture pixels for each of the game's, from 1 to 16; 4
    const char *game;  // its name in recordings and packs: up to 255 bytes of UTF-8, or NULL
} burnish_stage_options;

typedef struct burnish_stage burnish_stage;

BURNISH_API void burnish_init_stage_options(burnish_stage_options *options, size_t size);
static inline burnish_stage_options burnish_default_stage_options(void) {
    burnish_stage_options options;
    burnish_init_stage_options(&options, sizeof options);
    return options;
}

// It starts with HD art and lookahead. Leaves NULL in `stage` if it fails.
BURNISH_API burnish_result burnish_stage_create(const burnish_stage_options *options,
                                                burnish_stage **stage);
// Accepts NULL.
BURNISH_API void burnish_stage_destroy(burnish_stage *stage);
// Why the last call that failed on this stage did, in English; empty if none has. The text is the
// stage's, and changes with the next failure.
BURNISH_API const char *burnish_last_error(const burnish_stage *stage);
// Hold takes effect at once, the others with the next frame.
BURNISH_API burnish_result burnish_set_motion(burnish_stage *stage, burnish_motion motion);
BURNISH_API burnish_result burnish_set_art(burnish_stage *stage, burnish_art art);
// For the frames and pictures that are given from now on, and at once for burnish_render. The
// numbers are as in the options.
BURNISH_API burnish_result burnish_set_size(burnish_stage *stage, int width, int height, int scale);
// How many times as wide as high the game's pixels are shown, from 1/8 to 8; 1 at first. It holds
// from the next frame or picture, for OpenGL and for recordings. burnish_render leaves it to you.
BURNISH_API burnish_result burnish_set_pixel_shape(burnish_stage *stage, float shape);

// Pictures, for an emulator that knows nothing of its sprites
//
// Both take the stage's width by height pixels of 0xXXRRGGBB, with `pitch` bytes from row to row.
// Give every picture of the emulator, even one that is as the last. Burnish finds the layers and
// figures in them, and does most of that work in the next burnish_render.

// It is shown from `time`, which is later than the last one's.
BURNISH_API burnish_result burnish_show_picture(burnish_stage *stage, const uint32_t *xrgb,
                                                size_t pitch, double time);
// What the emulator will show at `time`, as foreseen on a copy of its state. After each shown
// picture, give up to 32 later ones, in order. One that is no later than some that were given
// before takes their place; otherwise those last for as long as they come true. With none, motion
// is predicted.
BURNISH_API burnish_result burnish_foresee_picture(burnish_stage *stage, const uint32_t *xrgb,
                                                   size_t pitch, double time);

// Frames

// How a quad moves between frames; docs/motion.md has the rules.
typedef enum {
    BURNISH_CLASS_OBJECT,     // on its own
    BURNISH_CLASS_TERRAIN,    // with its camera, so that no seam opens between tiles
    BURNISH_CLASS_BACKGROUND, // its image repeats across the box, and `source` scrolls
    BURNISH_CLASS_STAR,       // on its own, wrapping round within the clip
    BURNISH_CLASS_ZOOM,       // in place and size, but only toward a known frame
    BURNISH_CLASS_HUD         // not at all
} burnish_class;

enum {
    BURNISH_FLIP_X = 1 << 0,
    BURNISH_FLIP_Y = 1 << 1,
    BURNISH_SILHOUETTE = 1 << 2,   // the image's shape, in the colour `ink`
    BURNISH_WRITES_DEPTH = 1 << 3, // pixels that pass `alpha_test` hide every later quad
    BURNISH_FINISHED = 1 << 4,     // never upscaled, only filtered
    BURNISH_ADDITION = 1 << 5,     // shown with HD art only
    BURNISH_ADDITIVE = 1 << 10     // adds its light to what is behind it; no depth or alpha test
};

typedef struct {
    size_t size;
    const burnish_image *image; // NULL fills the box with `ink`
    burnish_class motion_class;
    // The same for one thing in every frame, and never used for another; below 2^63. With 0 the
    // quad is matched by art, order and distance.
    uint64_t id;
    float x, y;               // the anchor: the point that moves, from the screen's top left
    float origin_x, origin_y; // where that is, from the image's top left
    float width, height;      // 0 for the image's own
    int clip_left, clip_top, clip_right, clip_bottom; // right and bottom lie outside; no clip
    float source_x, source_y;     // background: the point of the image at the top left
    float wrap_x, wrap_y;         // the period of a background or a star, or 0
    float phase_x, phase_y;       // what the game rounded off, from 0 to below 1
    float parallax_x, parallax_y; // background: its speed over the camera's
    int camera;                   // terrain and background: 1 to 16, or 0 for none
    uint32_t flags;               // BURNISH_FLIP_X and the like
    uint32_t tint;                // 0xRRGGBB; white
    uint8_t ink;                  // an index
    uint8_t alpha;                // 255
    uint8_t alpha_test;           // a pixel whose alpha is below this is left out
    uint32_t channel;             // the handle of an animation channel, or 0
    int palette; // added to each index, `ink` too: where the quad's own colours begin
    float angle; // radians, clockwise about the anchor; not for a background
    // The part of the image to draw, which then counts as the image. With a width of 0, all of it.
    int part_x, part_y, part_width, part_height;
    const char *name; // of that image in a dump, or NULL; up to 255 bytes
} burnish_quad;

BURNISH_API void burnish_init_quad(burnish_quad *quad, size_t size);
static inline burnish_quad burnish_default_quad(void) {
    burnish_quad quad;
    burnish_init_quad(&quad, sizeof quad);
    return quad;
}

// Up to 4,096 of 0xRRGGBB; the first is the backdrop too. They hold until they are set again.
BURNISH_API burnish_result burnish_set_palette(burnish_stage *stage, const uint32_t *colours,
                                               int count);
// These three describe the frame in the making. Quads come back to front, and one that is refused
// is left out.
BURNISH_API burnish_result burnish_draw(burnish_stage *stage, const burnish_quad *quad);
// The point of the world at the screen's top left. Set it in every frame that uses the camera.
BURNISH_API burnish_result burnish_set_camera(burnish_stage *stage, int camera, float x, float y);
// Nothing moves into this frame, or the next picture.
BURNISH_API void burnish_cut(burnish_stage *stage);

// Both take the frame in the making, even if they fail, and begin an empty one.
//
// The frame is shown from `time`, which is later than the last one's. Its new art is upscaled now.
BURNISH_API burnish_result burnish_end_frame(burnish_stage *stage, double time);
// The frame is what the game will show at `time`, as foreseen at `now` on a copy of its state. With
// the same `now`, up to 11 later ones may follow, so that slow things glide too. Those that have
// not come yet outlast burnish_end_frame, and can be added to. If the input changes, begin again
// with the next frame.
BURNISH_API burnish_result burnish_foresee_frame(burnish_stage *stage, double time, double now);

// Writes the picture for `time`: the newest frame, moved on from its own time.
// That is width * scale by height * scale pixels of 0xAARRGGBB, premultiplied, with `pitch` bytes
// from row to row.
BURNISH_API burnish_result burnish_render(burnish_stage *stage, double time, uint32_t *pixels,
                                          size_t pitch);

// Animation channels
//
// Set a target on any handle but 0, then start it. From the next frame that draws a quad with that
// handle, the quad is tweened from how it looks then to the target. Such quads are drawn in order
// of handle, in the places that they have among the others.

typedef enum {
    BURNISH_EASE_LINEAR,
    BURNISH_EASE_IN,
    BURNISH_EASE_OUT,
    BURNISH_EASE_IN_OUT
} burnish_easing;

typedef struct {
    float seconds; // 0 to 3600
    burnish_easing easing;
} burnish_clock;

BURNISH_API burnish_result burnish_channel_offset(burnish_stage *stage, uint32_t handle, float x,
                                                  float y);
// About the anchor; 0 to 64 times.
BURNISH_API burnish_result burnish_channel_scale(burnish_stage *stage, uint32_t handle,
                                                 float factor);
BURNISH_API burnish_result burnish_channel_scale_percent(burnish_stage *stage, uint32_t handle,
                                                         float percent);
BURNISH_API burnish_result burnish_channel_colour(burnish_stage *stage, uint32_t handle,
                                                  uint32_t rgb);
BURNISH_API burnish_result burnish_channel_alpha(burnish_stage *stage, uint32_t handle,
                                                 uint8_t alpha);
BURNISH_API burnish_result burnish_channel_start(burnish_stage *stage, uint32_t handle,
                                                 burnish_clock clock);
// Frees the handle's state; its quads look as they would without a channel.
BURNISH_API void burnish_channel_forget(burnish_stage *stage, uint32_t handle);

#ifdef __cplusplus
}
#endif

#endif
