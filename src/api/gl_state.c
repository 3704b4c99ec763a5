#include "api/gl_state.h"

static const GLenum switches[GL_STATE_SWITCHES] = {GL_BLEND,
                                                   GL_CULL_FACE,
                                                   GL_DEPTH_TEST,
                                                   GL_DITHER,
                                                   GL_POLYGON_OFFSET_FILL,
                                                   GL_RASTERIZER_DISCARD,
                                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                   GL_SAMPLE_COVERAGE,
                                                   GL_SCISSOR_TEST,
                                                   GL_STENCIL_TEST};
static const GLenum unpackings[GL_STATE_UNPACKINGS] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                                       GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GlState gl_state_set_aside(void) {
    GLint active_texture = integer(GL_ACTIVE_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    GlState state = {.draw_framebuffer = integer(GL_DRAW_FRAMEBUFFER_BINDING),
                     .read_framebuffer = integer(GL_READ_FRAMEBUFFER_BINDING),
                     .renderbuffer = integer(GL_RENDERBUFFER_BINDING),
                     .program = integer(GL_CURRENT_PROGRAM),
                     .vertex_array = integer(GL_VERTEX_ARRAY_BINDING),
                     .array_buffer = integer(GL_ARRAY_BUFFER_BINDING),
                     .unpack_buffer = integer(GL_PIXEL_UNPACK_BUFFER_BINDING),
                     .active_texture = active_texture,
                     .texture = integer(GL_TEXTURE_BINDING_2D),
                     .sampler = integer(GL_SAMPLER_BINDING),
                     .source_rgb = integer(GL_BLEND_SRC_RGB),
                     .target_rgb = integer(GL_BLEND_DST_RGB),
                     .source_alpha = integer(GL_BLEND_SRC_ALPHA),
                     .target_alpha = integer(GL_BLEND_DST_ALPHA),
                     .equation_rgb = integer(GL_BLEND_EQUATION_RGB),
                     .equation_alpha = integer(GL_BLEND_EQUATION_ALPHA),
                     .depth_function = integer(GL_DEPTH_FUNC)};
    for (int i = 0; i < GL_STATE_SWITCHES; i++)
        state.switches[i] = glIsEnabled(switches[i]);
    for (int i = 0; i < GL_STATE_UNPACKINGS; i++)
        state.unpackings[i] = integer(unpackings[i]);
    glGetIntegerv(GL_VIEWPORT, state.viewport);
    glGetBooleanv(GL_COLOR_WRITEMASK, state.colour_mask);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, state.clear_colour);
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &state.clear_depth);
    glGetFloatv(GL_DEPTH_RANGE, state.depth_range);

    gl_state_restore(&(GlState){.unpackings = {4},
                                .draw_framebuffer = state.draw_framebuffer,
                                .read_framebuffer = state.read_framebuffer,
                                .active_texture = GL_TEXTURE0,
                                .source_rgb = GL_ONE,
                                .source_alpha = GL_ONE,
                                .equation_rgb = GL_FUNC_ADD,
                                .equation_alpha = GL_FUNC_ADD,
                                .depth_function = GL_LESS,
                                .colour_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
                                .depth_mask = GL_TRUE,
                                .clear_depth = 1,
                                .depth_range = {0, 1}});
    return state;
}

void gl_state_restore(const GlState *state) {
    for (int i = 0; i < GL_STATE_SWITCHES; i++)
        (state->switches[i] ? glEnable : glDisable)(switches[i]);
    for (int i = 0; i < GL_STATE_UNPACKINGS; i++)
        glPixelStorei(unpackings[i], state->unpackings[i]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, state->renderbuffer);
    glUseProgram(state->program);
    glBindVertexArray(state->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, state->texture);
    glBindSampler(0, state->sampler);
    glActiveTexture(state->active_texture);
    const GLint *view = state->viewport;
    glViewport(view[0], view[1], view[2], view[3]);
    glBlendFuncSeparate(state->source_rgb, state->target_rgb, state->source_alpha,
                        state->target_alpha);
    glBlendEquationSeparate(state->equation_rgb, state->equation_alpha);
    glDepthFunc(state->depth_function);
    const GLboolean *mask = state->colour_mask;
    glColorMask(mask[0], mask[1], mask[2], mask[3]);
    glDepthMask(state->depth_mask);
    const GLfloat *clear = state->clear_colour;
    glClearColor(clear[0], clear[1], clear[2], clear[3]);
    glClearDepthf(state->clear_depth);
    glDepthRangef(state->depth_range[0], state->depth_range[1]);
}
