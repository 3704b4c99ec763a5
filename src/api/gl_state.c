#include "api/gl_state.h"

#include "render/gl_programs.h"

#include <dlfcn.h>
#include <string.h>

// The desktop's own, which the headers of ES lack.
enum {
    DESKTOP_COLOR_LOGIC_OP = 0x0bf2,
    DESKTOP_DEPTH_CLAMP = 0x864f,
    DESKTOP_FRAMEBUFFER_SRGB = 0x8db9,
    DESKTOP_POLYGON_SMOOTH = 0x0b41,
    DESKTOP_SAMPLE_MASK = 0x8e51,
    DESKTOP_CLIP_DISTANCE = 0x3000, // the first of eight
    DESKTOP_UNPACK_SWAP_BYTES = 0x0cf0,
    DESKTOP_POLYGON_MODE = 0x0b40,
    DESKTOP_FILL = 0x1b02,
    DESKTOP_PROFILE_MASK = 0x9126,
    DESKTOP_CORE_PROFILE = 1,
    COMPATIBLE_ALPHA_TEST = 0x0bc0,
    COMPATIBLE_POLYGON_STIPPLE = 0x0b42,
};

// Both lists begin with those of ES, and the first ends with those that a core context lacks.
enum { EMBEDDED_SWITCHES = 10, CORE_SWITCHES = GL_STATE_SWITCHES - 2, EMBEDDED_UNPACKINGS = 4 };

static const GLenum switches[GL_STATE_SWITCHES] = {GL_BLEND,
                                                   GL_CULL_FACE,
                                                   GL_DEPTH_TEST,
                                                   GL_DITHER,
                                                   GL_POLYGON_OFFSET_FILL,
                                                   GL_RASTERIZER_DISCARD,
                                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                   GL_SAMPLE_COVERAGE,
                                                   GL_SCISSOR_TEST,
                                                   GL_STENCIL_TEST,
                                                   DESKTOP_COLOR_LOGIC_OP,
                                                   DESKTOP_DEPTH_CLAMP,
                                                   DESKTOP_FRAMEBUFFER_SRGB,
                                                   DESKTOP_POLYGON_SMOOTH,
                                                   DESKTOP_SAMPLE_MASK,
                                                   DESKTOP_CLIP_DISTANCE,
                                                   DESKTOP_CLIP_DISTANCE + 1,
                                                   DESKTOP_CLIP_DISTANCE + 2,
                                                   DESKTOP_CLIP_DISTANCE + 3,
                                                   DESKTOP_CLIP_DISTANCE + 4,
                                                   DESKTOP_CLIP_DISTANCE + 5,
                                                   DESKTOP_CLIP_DISTANCE + 6,
                                                   DESKTOP_CLIP_DISTANCE + 7,
                                                   COMPATIBLE_ALPHA_TEST,
                                                   COMPATIBLE_POLYGON_STIPPLE};
static const GLenum unpackings[GL_STATE_UNPACKINGS] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                                       GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                                       DESKTOP_UNPACK_SWAP_BYTES};

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void read_desktops_own(GlState *state) {
    state->switch_count =
        integer(DESKTOP_PROFILE_MASK) & DESKTOP_CORE_PROFILE ? CORE_SWITCHES : GL_STATE_SWITCHES;
    state->unpacking_count = GL_STATE_UNPACKINGS;
    GLint *modes = state->polygon_modes;
    glGetIntegerv(DESKTOP_POLYGON_MODE, modes);
    // A core context may tell only one.
    modes[1] = modes[1] ? modes[1] : modes[0];
    if (modes[0] == DESKTOP_FILL && modes[1] == DESKTOP_FILL)
        modes[0] = modes[1] = 0;
}

GlState gl_state_set_aside(void) {
    GlState state = {EMBEDDED_SWITCHES,
                     EMBEDDED_UNPACKINGS,
                     .draw_framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING),
                     .read_framebuffer = integer(GL_READ_FRAMEBUFFER_BINDING),
                     .renderbuffer = integer(GL_RENDERBUFFER_BINDING),
                     .program = integer(GL_CURRENT_PROGRAM),
                     .vertex_array = integer(GL_VERTEX_ARRAY_BINDING),
                     .array_buffer = integer(GL_ARRAY_BUFFER_BINDING),
                     .unpack_buffer = integer(GL_PIXEL_UNPACK_BUFFER_BINDING),
                     .active_texture = integer(GL_ACTIVE_TEXTURE),
                     .source_rgb = integer(GL_BLEND_SRC_RGB),
                     .target_rgb = integer(GL_BLEND_DST_RGB),
                     .source_alpha = integer(GL_BLEND_SRC_ALPHA),
                     .target_alpha = integer(GL_BLEND_DST_ALPHA),
                     .equation_rgb = integer(GL_BLEND_EQUATION_RGB),
                     .equation_alpha = integer(GL_BLEND_EQUATION_ALPHA),
                     .depth_function = integer(GL_DEPTH_FUNC)};
    if (!gl_is_embedded())
        read_desktops_own(&state);
    for (int i = 0; i < GL_STATE_UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        state.textures[i] = integer(GL_TEXTURE_BINDING_2D);
        state.samplers[i] = integer(GL_SAMPLER_BINDING);
    }
    for (int i = 0; i < state.switch_count; i++)
        state.switches[i] = glIsEnabled(switches[i]);
    for (int i = 0; i < state.unpacking_count; i++)
        state.unpackings[i] = integer(unpackings[i]);
    glGetIntegerv(GL_VIEWPORT, state.viewport);
    glGetIntegerv(GL_SCISSOR_BOX, state.scissor);
    glGetBooleanv(GL_COLOR_WRITEMASK, state.colour_mask);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    glGetFloatv(GL_DEPTH_RANGE, state.depth_range);

    GLint fill = state.polygon_modes[0] ? DESKTOP_FILL : 0;
    gl_state_restore(&(GlState){
        state.switch_count, state.unpacking_count, .unpackings = {4},
        .draw_framebuffer = state.draw_framebuffer, .read_framebuffer = state.read_framebuffer,
        .active_texture = GL_TEXTURE0, .source_rgb = GL_ONE, .source_alpha = GL_ONE,
        .equation_rgb = GL_FUNC_ADD, .equation_alpha = GL_FUNC_ADD, .depth_function = GL_LESS,
        .colour_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}, .depth_mask = GL_TRUE,
        .depth_range = {0, 1}, .polygon_modes = {fill, fill}});
    return state;
}

// The library that we link has only the functions of ES.
static void set_polygon_modes(const GLint modes[2]) {
    void *library = dlopen("libGL.so.1", RTLD_LAZY | RTLD_NODELETE),
         *address = library ? dlsym(library, "glPolygonMode") : NULL;
    void (*set)(GLenum face, GLenum mode);
    memcpy((void *)&set, (const void *)&address, sizeof set);
    if (set)
        set(GL_FRONT_AND_BACK, modes[0]);
    if (set && modes[1] != modes[0])
        set(GL_BACK, modes[1]);
    if (library)
        dlclose(library);
}

void gl_state_restore(const GlState *state) {
    for (int i = 0; i < state->switch_count; i++)
        (state->switches[i] ? glEnable : glDisable)(switches[i]);
    for (int i = 0; i < state->unpacking_count; i++)
        glPixelStorei(unpackings[i], state->unpackings[i]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
    glUseProgram(state->program);
    glBindVertexArray(state->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    for (int i = 0; i < GL_STATE_UNITS; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, state->textures[i]);
        glBindSampler(i, state->samplers[i]);
    }
    glActiveTexture(state->active_texture);
    glViewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    glScissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    glBlendFuncSeparate(state->source_rgb, state->target_rgb, state->source_alpha,
                        state->target_alpha);
    glBlendEquationSeparate(state->equation_rgb, state->equation_alpha);
    glDepthFunc(state->depth_function);
    const GLboolean *mask = state->colour_mask;
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    glDepthMask(state->depth_mask);
    glDepthRangef(state->depth_range[0], state->depth_range[1]);
    if (state->polygon_modes[0])
        set_polygon_modes(state->polygon_modes);
}
