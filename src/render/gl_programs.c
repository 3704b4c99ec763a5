#include "render/gl_programs.h"

#include "base/numbers.h"
#include "render/gl_atlas.h"

#include <stddef.h>
#include <string.h>

_Static_assert(DEPTH_FAR == 32768 && SAMPLE_NEAREST == 1 && SAMPLE_FILTERED == 2 &&
                   SAMPLE_TURNED == 4 && ATLAS_PIECE_SIDE == 511,
               "the shaders spell these out");

static const char embedded_preamble[] = "#version 300 es\n"
                                        "precision highp float;\n"
                                        "precision highp int;\n"
                                        "precision highp sampler2D;\n",
                  desktop_preamble[] = "#version 330 core\n";

static const char blit_vertex[] =
    "layout(location = 0) in ivec4 box;\n"
    "layout(location = 1) in ivec4 start_step;\n"
    "layout(location = 2) in ivec4 unit_atlas;\n"
    "layout(location = 3) in ivec4 last_sampling_test;\n"
    "layout(location = 4) in ivec4 colour_depth_canvas;\n"
    "layout(location = 5) in ivec4 skew_piece;\n"
    "flat out ivec2 corner, start, stride, unit, atlas_offset, last, skew, piece;\n"
    "flat out int sampling, alpha_test;\n"
    "flat out ivec4 colour;\n"
    "void main() {\n"
    "    corner = box.xy;\n"
    "    skew = skew_piece.xy;\n"
    "    piece = skew_piece.zw;\n"
    "    start = start_step.xy;\n"
    "    stride = start_step.zw;\n"
    "    unit = unit_atlas.xy;\n"
    "    atlas_offset = unit_atlas.zw;\n"
    "    last = last_sampling_test.xy;\n"
    "    sampling = last_sampling_test.z;\n"
    "    alpha_test = last_sampling_test.w;\n"
    "    colour = (ivec4(colour_depth_canvas.x) >> ivec4(0, 8, 16, 24)) & 255;\n"
    "    ivec2 point = box.xy + (box.zw - box.xy) * ivec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    vec3 place = vec3(vec2(point) / vec2(colour_depth_canvas.zw),\n"
    "                      float(colour_depth_canvas.y) / 32768.0);\n"
    "    gl_Position = vec4(place * 2.0 - 1.0, 1.0);\n"
    "}\n";

// All in integers, step for step as in cpu_sampler.c, so that the alpha test sees the same numbers.
static const char blit_fragment[] =
    "uniform sampler2D atlas;\n"
    "flat in ivec2 corner, start, stride, unit, atlas_offset, last, skew, piece;\n"
    "flat in int sampling, alpha_test;\n"
    "flat in ivec4 colour;\n"
    "out vec4 result;\n"
    "ivec4 fetch(ivec2 at) {\n"
    "    return ivec4(texelFetch(atlas, at + atlas_offset, 0) * 255.0 + 0.5);\n"
    "}\n"
    "ivec4 colour_mix(ivec4 from, ivec4 to, int weight) {\n"
    "    return (from * (256 - weight) + to * weight + 128) >> 8;\n"
    "}\n"
    "ivec4 tinted(ivec4 pixel) {\n"
    "    pixel = pixel * colour + 128;\n"
    "    return (pixel + (pixel >> 8)) >> 8;\n"
    "}\n"
    "ivec4 fetch_filtered(ivec2 position) {\n"
    "    position = clamp(position, ivec2(0), last << 16);\n"
    "    ivec2 a = position >> 16, b = min(a + 1, last), weight = (position >> 8) & 255;\n"
    "    ivec4 upper = colour_mix(fetch(a), fetch(ivec2(b.x, a.y)), weight.x);\n"
    "    ivec4 lower = colour_mix(fetch(ivec2(a.x, b.y)), fetch(b), weight.x);\n"
    "    return colour_mix(tinted(upper), tinted(lower), weight.y);\n"
    "}\n"
    "ivec4 fetch_or_none(ivec2 at) {\n"
    "    return at == clamp(at, ivec2(0), last) ? fetch(at) : ivec4(0);\n"
    "}\n"
    "ivec4 mix_across(ivec2 at, int weight) {\n"
    "    return colour_mix(fetch_or_none(at), fetch_or_none(at + ivec2(1, 0)), weight);\n"
    "}\n"
    "ivec4 fetch_turned(ivec2 position) {\n"
    "    ivec2 at = position >> 16, weight = (position >> 8) & 255;\n"
    "    if (clamp(at, ivec2(0), last) / 511 != piece)\n"
    "        discard;\n"
    "    if (sampling == 5)\n"
    "        return fetch_or_none(at);\n"
    "    return colour_mix(mix_across(at, weight.x), mix_across(at + ivec2(0, 1), weight.x), "
    "weight.y);\n"
    "}\n"
    "void main() {\n"
    "    ivec2 within = ivec2(gl_FragCoord.xy) - corner, position = start + within * stride;\n"
    "    ivec4 pixel = colour;\n"
    "    if (sampling == 1)\n"
    "        pixel = tinted(fetch(position / unit));\n"
    "    else if (sampling == 2)\n"
    "        pixel = fetch_filtered(position);\n"
    "    else if (sampling > 4)\n"
    "        pixel = tinted(fetch_turned(start + within.x * stride + within.y * skew));\n"
    "    if (pixel.a < alpha_test)\n"
    "        discard;\n"
    "    result = vec4(pixel) / 255.0;\n"
    "}\n";

static const char present_vertex[] =
    "out vec2 point;\n"
    "void main() {\n"
    "    point = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    gl_Position = vec4(point.x * 2.0 - 1.0, 1.0 - point.y * 2.0, 0.0, 1.0);\n"
    "}\n";

static const char present_fragment[] = "uniform sampler2D canvas;\n"
                                       "uniform bool keeps_alpha;\n"
                                       "in vec2 point;\n"
                                       "out vec4 result;\n"
                                       "void main() {\n"
                                       "    result = texture(canvas, point).bgra;\n"
                                       "    result.a = keeps_alpha ? result.a : 1.0;\n"
                                       "}\n";

static const char screen_fragment[] =
    "uniform sampler2D canvas, table;\n"
    "uniform ivec2 pattern;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    ivec2 at = ivec2(gl_FragCoord.xy);\n"
    "    ivec4 level = ivec4(texelFetch(canvas, at, 0) * 255.0 + 0.5);\n"
    "    int row = at.y % pattern.y * pattern.x + at.x % pattern.x;\n"
    "    result = vec4(texelFetch(table, ivec2(level.x, row), 0).x,\n"
    "                  texelFetch(table, ivec2(level.y, row), 0).y,\n"
    "                  texelFetch(table, ivec2(level.z, row), 0).z, 1.0);\n"
    "}\n";

#define EMBEDDED "OpenGL ES"

bool gl_is_embedded(void) {
    return strncmp((const char *)glGetString(GL_VERSION), EMBEDDED, strlen(EMBEDDED)) == 0;
}

bool gl_check_context(Error *error) {
    // Without a context every call does nothing, and none reports an error.
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version)
        return error_set(error, ERROR_GRAPHICS, "no OpenGL context is current");
    return strncmp(version + strcspn(version, "0123456789"), gl_is_embedded() ? "3.0" : "3.3",
                   strlen("3.0")) >= 0 ||
           error_set(error, ERROR_GRAPHICS,
                     "it needs OpenGL 3.3 or OpenGL ES 3, and this context is %s", version);
}

GLuint gl_texture_create(int width, int height) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static bool attach_shader(GLuint program, GLenum kind, const char *source, Error *error) {
    GLuint shader = glCreateShader(kind);
    const char *parts[] = {gl_is_embedded() ? embedded_preamble : desktop_preamble, source};
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, ERROR_GRAPHICS, "an OpenGL shader does not compile: %s", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, ERROR_GRAPHICS, "the OpenGL shaders do not link: %s", log);
}

static GLuint create_program(const char *vertex, const char *fragment, Error *error) {
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, vertex, error) &&
        attach_shader(program, GL_FRAGMENT_SHADER, fragment, error) && link_program(program, error))
        return program;
    glDeleteProgram(program);
    return 0;
}

GLuint gl_blit_program_create(Error *error) {
    return create_program(blit_vertex, blit_fragment, error);
}

GLuint gl_present_program_create(Error *error) {
    return create_program(present_vertex, present_fragment, error);
}

GLuint gl_screen_program_create(Error *error) {
    return create_program(present_vertex, screen_fragment, error);
}
