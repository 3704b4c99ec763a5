// Every blit is an instance of one rectangle, so a picture is one draw call unless the atlas fills.
#include "render/backend.h"

#include "base/numbers.h"
#include "render/gl_atlas.h"
#include "render/gl_screen.h"

#include <stdlib.h>

enum {
    MAX_INSTANCES = 8192,  // in one draw call
    ATLAS_MIN_SIDE = 2048, // what every OpenGL ES 3 offers
    ATLAS_MAX_SIDE = 8192,
    ATLAS_CANVASES = 4, // the atlas has room for so many times the canvas
};

_Static_assert((int)SCENE_CAPACITY < (int)DEPTH_FAR, "a depth for each quad");

typedef struct {
    Renderer base;
    GLuint blit_program, present_program;
    GLuint instance_array, instance_buffer;
    GLuint empty_array; // a core context draws nothing without one
    GLuint framebuffer, canvas, depth_buffer;
    GLuint target; // the caller's framebuffer
    int width, height;
    GlAtlas *atlas;
    GlScreen screen;
    Bitmap read_back;
    bool out_of_memory;
    int instance_count;
    Instance instances[MAX_INSTANCES];
} GlRenderer;

// The pixels of a blit, along one axis, that sample the same piece of its art.
typedef struct {
    int piece, length;
} Stretch;

static bool check_gl(const char *doing, Error *error) {
    GLenum code = glGetError();
    return code == GL_NO_ERROR ||
           error_set(error, ERROR_GRAPHICS, "OpenGL error 0x%x while %s", code, doing);
}

static void free_canvas(GlRenderer *gl) {
    glDeleteTextures(1, &gl->canvas);
    glDeleteRenderbuffers(1, &gl->depth_buffer);
    gl_atlas_destroy(gl->atlas);
    gl->atlas = NULL;
    gl->canvas = gl->depth_buffer = 0;
    gl->width = gl->height = 0;
}

static int atlas_side(int width, int height, int limit) {
    int side = ATLAS_MIN_SIDE;
    while (side * side < ATLAS_CANVASES * width * height &&
           2 * side <= min_int(limit, ATLAS_MAX_SIDE))
        side *= 2;
    return side;
}

static bool make_canvas(GlRenderer *gl, int width, int height, Error *error) {
    free_canvas(gl);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (width > limit || height > limit)
        return error_set(error, ERROR_LIMIT, "a canvas of %d by %d is past the GPU's limit of %d",
                         width, height, limit);
    gl->canvas = gl_texture_create(width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->canvas, 0);
    glGenRenderbuffers(1, &gl->depth_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, gl->depth_buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              gl->depth_buffer);
    gl->atlas = gl_atlas_create(atlas_side(width, height, limit));
    if (!gl->atlas)
        return error_no_memory(error);
    if (!check_gl("making the canvas", error))
        return false;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return error_set(error, ERROR_GRAPHICS, "OpenGL cannot draw on the canvas");
    gl->width = width;
    gl->height = height;
    return true;
}

static bool begin(Renderer *renderer, int width, int height, Error *error) {
    GlRenderer *gl = (GlRenderer *)renderer;
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    if (!bound || ((GLuint)bound != gl->framebuffer && (GLuint)bound != gl->screen.framebuffer))
        gl->target = bound;
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glActiveTexture(GL_TEXTURE0);
    if ((width != gl->width || height != gl->height) && !make_canvas(gl, width, height, error))
        return false;
    gl->instance_count = 0;
    gl->out_of_memory = false;
    gl_atlas_bind(gl->atlas);
    glUseProgram(gl->blit_program);
    glBindVertexArray(gl->instance_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->instance_buffer);
    glViewport(0, 0, width, height);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0}); // blending onto this is replacing it
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    return true;
}

static void flush(GlRenderer *gl) {
    if (!gl->instance_count)
        return;
    glBufferData(GL_ARRAY_BUFFER, gl->instance_count * (GLsizeiptr)sizeof(Instance), gl->instances,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, gl->instance_count);
    gl->base.counters.draw_calls++;
    gl->instance_count = 0;
}

// Every blit writes depth, so that no state changes between them. Most write the far plane over
// itself; one that masks writes its quad's number, which every later blit lies behind.
static Instance *add_instance(GlRenderer *gl, const Blit *blit, Box box) {
    if (gl->instance_count == MAX_INSTANCES)
        flush(gl);
    Instance *instance = &gl->instances[gl->instance_count++];
    *instance = (Instance){.left = box.left,
                           .top = box.top,
                           .right = box.right,
                           .bottom = box.bottom,
                           .unit_x = 1,
                           .unit_y = 1,
                           .alpha_test = blit->alpha_test,
                           .colour = (int32_t)blit->colour,
                           .depth = blit->writes_depth ? blit->quad_index + 1 : DEPTH_FAR,
                           .canvas_width = gl->width,
                           .canvas_height = gl->height};
    return instance;
}

static void add_piece(GlRenderer *gl, const Blit *blit, Box box, int column, int row) {
    AtlasOffset offset;
    uint64_t *uploaded = &gl->base.counters.uploaded_pixels;
    if (!gl_atlas_place(gl->atlas, blit->art, column, row, &offset, uploaded)) {
        flush(gl);
        gl_atlas_empty(gl->atlas);
        if (!gl_atlas_place(gl->atlas, blit->art, column, row, &offset, uploaded)) {
            gl->out_of_memory = true;
            return;
        }
    }
    Instance *instance = add_instance(gl, blit, box);
    Blit part = blit_part(blit, box);
    instance->start_x = part.x.start;
    instance->start_y = part.y.start;
    instance->skew_x = blit->x.skew;
    instance->skew_y = blit->y.skew;
    instance->column = column;
    instance->row = row;
    instance->step_x = blit->x.step;
    instance->step_y = blit->y.step;
    instance->unit_x = blit->x.unit;
    instance->unit_y = blit->y.unit;
    instance->atlas_x = offset.x;
    instance->atlas_y = offset.y;
    instance->last_x = blit->art->bitmap.width - 1;
    instance->last_y = blit->art->bitmap.height - 1;
    instance->sampling =
        (blit->filtered ? SAMPLE_FILTERED : SAMPLE_NEAREST) | (blit->is_turned ? SAMPLE_TURNED : 0);
}

static int piece_at(BlitAxis axis, int i, int side) {
    return clamp_int(blit_position(axis, i) / axis.unit, 0, side - 1) / ATLAS_PIECE_SIDE;
}

static Stretch stretch_from(BlitAxis axis, int first, int end, int side) {
    int piece = piece_at(axis, first, side);
    int next = piece == piece_at(axis, end - 1, side) ? end : first + 1;
    while (next < end && piece_at(axis, next, side) == piece)
        next++;
    return (Stretch){piece, next - first};
}

// The first and the last piece that a turned blit reaches along one axis of its art.
static Point pieces_of(BlitAxis axis, Box box, int side) {
    int across = box.right - box.left - 1, down = (box.bottom - box.top - 1) * axis.skew;
    BlitAxis low = axis, high = axis;
    low.start += min_int(down, 0);
    high.start += max_int(down, 0);
    return (Point){piece_at(low, axis.step < 0 ? across : 0, side),
                   piece_at(high, axis.step < 0 ? 0 : across, side)};
}

// It is drawn once for each piece, and the shader keeps each to its own pixels.
static void draw_turned(GlRenderer *gl, const Blit *blit) {
    Point columns = pieces_of(blit->x, blit->box, blit->art->bitmap.width),
          rows = pieces_of(blit->y, blit->box, blit->art->bitmap.height);
    for (int row = rows.x; row <= rows.y; row++)
        for (int column = columns.x; column <= columns.y; column++)
            add_piece(gl, blit, blit->box, column, row);
}

static void draw_blit(void *context, const Blit *blit) {
    GlRenderer *gl = context;
    Box box = blit->box;
    if (!blit->art) {
        add_instance(gl, blit, box);
        return;
    }
    if (blit->is_turned) {
        draw_turned(gl, blit);
        return;
    }
    const Bitmap *art = &blit->art->bitmap;
    for (int top = box.top; top < box.bottom;) {
        Stretch rows = stretch_from(blit->y, top - box.top, box.bottom - box.top, art->height);
        for (int left = box.left; left < box.right;) {
            Stretch columns =
                stretch_from(blit->x, left - box.left, box.right - box.left, art->width);
            add_piece(gl, blit, (Box){left, top, left + columns.length, top + rows.length},
                      columns.piece, rows.piece);
            left += columns.length;
        }
        top += rows.length;
    }
}

static bool lacks(Renderer *renderer, const Art *art) {
    return !gl_atlas_knows(((GlRenderer *)renderer)->atlas, art);
}

static bool end(Renderer *renderer, Error *error) {
    GlRenderer *gl = (GlRenderer *)renderer;
    flush(gl);
    glBindVertexArray(gl->empty_array);
    if (renderer->screen.look.kind &&
        !gl_screen_apply(&gl->screen, &renderer->screen, gl->canvas, gl->width, gl->height, error))
        return false;
    return gl->out_of_memory ? error_no_memory(error) : check_gl("drawing", error);
}

static const Bitmap *read_canvas(Renderer *renderer, Error *error) {
    GlRenderer *gl = (GlRenderer *)renderer;
    if (!bitmap_resize(&gl->read_back, gl->width, gl->height, error))
        return NULL;
    glBindFramebuffer(GL_FRAMEBUFFER,
                      renderer->screen.look.kind ? gl->screen.framebuffer : gl->framebuffer);
    glReadPixels(0, 0, gl->width, gl->height, GL_RGBA, GL_UNSIGNED_BYTE, gl->read_back.pixels);
    return check_gl("reading the canvas", error) ? &gl->read_back : NULL;
}

static bool present(Renderer *renderer, const Bitmap *target, Box place, Error *error) {
    GlRenderer *gl = (GlRenderer *)renderer;
    glBindFramebuffer(GL_FRAMEBUFFER, gl->target);
    (renderer->is_see_through ? glEnable : glDisable)(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    if (!renderer->is_see_through)
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
    glViewport(place.left, target->height - place.bottom, place.right - place.left,
               place.bottom - place.top);
    glUseProgram(gl->present_program);
    glUniform1i(glGetUniformLocation(gl->present_program, "keeps_alpha"), renderer->is_see_through);
    glBindVertexArray(gl->empty_array);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, renderer->screen.look.kind ? gl->screen.picture : gl->canvas);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return check_gl("presenting", error);
}

static void destroy(Renderer *renderer) {
    GlRenderer *gl = (GlRenderer *)renderer;
    free_canvas(gl);
    gl_screen_free(&gl->screen);
    glDeleteFramebuffers(1, &gl->framebuffer);
    glDeleteBuffers(1, &gl->instance_buffer);
    glDeleteVertexArrays(1, &gl->instance_array);
    glDeleteVertexArrays(1, &gl->empty_array);
    glDeleteProgram(gl->blit_program);
    glDeleteProgram(gl->present_program);
    bitmap_free(&gl->read_back);
    free(gl);
}

static bool set_up(GlRenderer *gl, Error *error) {
    if (!gl_check_context(error))
        return false;
    gl->blit_program = gl_blit_program_create(error);
    gl->present_program = gl->blit_program ? gl_present_program_create(error) : 0;
    if (!gl->present_program)
        return false;
    glGenFramebuffers(1, &gl->framebuffer);
    glGenVertexArrays(1, &gl->instance_array);
    glGenVertexArrays(1, &gl->empty_array);
    glGenBuffers(1, &gl->instance_buffer);
    glBindVertexArray(gl->instance_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->instance_buffer);
    for (int i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer
        const void *offset = (const void *)(i * sizeof(Instance) / INSTANCE_ATTRIBUTES);
        glEnableVertexAttribArray(i);
        glVertexAttribIPointer(i, 4, GL_INT, sizeof(Instance), offset);
        glVertexAttribDivisor(i, 1);
    }
    return check_gl("setting up", error);
}

Renderer *gl_renderer_create(Error *error) {
    static const Backend backend = {begin, draw_blit, end, read_canvas, present, destroy, lacks};
    GlRenderer *gl = allocate(sizeof *gl, error);
    if (!gl)
        return NULL;
    gl->base.backend = &backend;
    if (set_up(gl, error))
        return &gl->base;
    destroy(&gl->base);
    return NULL;
}
