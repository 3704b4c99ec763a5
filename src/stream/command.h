// What a machine or profile reports while the game draws, as flat bytes that can cross to another
// process on this machine. Each command is complete in itself, so rolling the game back leaves
// nothing to undo. Commands are never stored.
#pragma once

#include "base/buffer.h"
#include "stream/frame.h"

typedef enum {
    // Those before COMMAND_PRESENT make up a game frame.
    COMMAND_QUAD,
    COMMAND_CAMERA,
    COMMAND_CUT,
    COMMAND_CONDITIONS, // their text follows
    COMMAND_PRESENT,    // the commands since the last one make a game frame, drawn in `buffer`
    COMMAND_RETOUCH,    // likewise for a described screen, but they make no new game frame
    COMMAND_NOTE,       // text for the user follows
    COMMAND_READING,    // one of the Readings follows, of `width` bytes
    COMMAND_HOOK_SET,   // its hook is now in place
    COMMAND_HOOK_RAN,   // only while tracing
    COMMAND_FAULT,      // its hook met a value that makes no sense; the message follows
} CommandKind;

// Zeroed for what no hook did.
typedef struct {
    uint32_t address, offset; // in RAM, and as the profile gives it
} Hook;

typedef struct {
    uint32_t kind;
    uint32_t size; // with what follows
    Hook hook;
    uint32_t buffer; // a screen buffer's address; a quad with 0 belongs to any
    int number;      // camera: which, from 1
    Vec2 position;   // camera

    // A quad, without its pointers. Its image's pixels follow, then the indices that lay in the
    // buffer within `beneath` before it was drawn.
    Quad quad;
    ImageFormat format;
    int width, height; // 0 without an image
    bool has_context;  // the pixels are those of the quad's context, with the image in the middle
    bool is_carried;   // by capture, from a frame that was presented in another buffer
    Box beneath;       // empty if unknown
} Command;

typedef struct {
    uint8_t *bytes; // aligned for a Command
    size_t size, capacity;
} CommandList;

// A zeroed command with room for `extra` bytes behind it, or NULL if the list is full.
Command *command_add(CommandList *list, CommandKind kind, size_t extra);

// An opaque, unclipped object that shows these indices in `box`, or NULL if the list is full. With
// `has_context` they have a margin. The image is what the `flips` turn into them.
Quad *command_add_image(CommandList *list, Box box, const uint8_t *pixels, bool has_context,
                        int flips);

static inline uint8_t *command_payload(const Command *command) {
    return (uint8_t *)(command + 1);
}

static inline uint8_t *command_beneath(const Command *command) {
    int margins = command->has_context ? 2 * QUAD_CONTEXT_MARGIN : 0;
    return command_payload(command) + (size_t)(command->width + margins) *
                                          (command->height + margins) *
                                          image_pixel_size(command->format);
}

// The pixels of a quad's image. They may have been put in `scratch`; NULL when memory runs out.
const uint8_t *command_image(const Command *command, Buffer *scratch);

// The command at `*offset`, which then moves past it; NULL at the end.
const Command *command_next(const uint8_t *bytes, size_t size, size_t *offset);
