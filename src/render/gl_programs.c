#include "render/gl_programs.h"

#include "base/numbers.h"

#include <stddef.h>

_Static_assert(DEPTH_FAR == 32768 && SAMPLE_NEAREST == 1 && SAMPLE_FILTERED == 2,
               "the shaders spell these out");

static const char preamble[] = "#version 300 es\n"
                               "precision highp float;\n"
                               "precision highp int;\n"
                               "precision highp sampler2D;\n";

static const char blit_vertex[] =
    "layout(location = 0) in ivec4 box;\n"
    "layout(location = 1) in ivec4 start_step;\n"
    "layout(location = 2) in ivec4 unit_atlas;\n"
    "layout(location = 3) in ivec4 last_sampling_test;\n"
    "layout(location = 4) in ivec4 colour_depth_canvas;\n"
    "flat out ivec2 corner, start, stride, unit, atlas_offset, last;\n"
    "flat out int sampling, alpha_test;\n"
    "flat out ivec4 colour;\n"
    "void main() {\n"
    "    corner = box.xy;\n"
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
    "flat in ivec2 corner, start, stride, unit, atlas_offset, last;\n"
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
    "void main() {\n"
    "    ivec2 position = start + (ivec2(gl_FragCoord.xy) - corner) * stride;\n"
    "    ivec4 pixel = colour;\n"
    "    if (sampling == 1)\n"
    "        pixel = tinted(fetch(position / unit));\n"
    "    else if (sampling == 2)\n"
    "        pixel = fetch_filtered(position);\n"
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
                                       "in vec2 point;\n"
                                       "out vec4 result;\n"
                                       "void main() {\n"
                                       "    result = vec4(texture(canvas, point).bgr, 1.0);\n"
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

static bool attach_shader(GLuint program, GLenum kind, const char *source, Error *error) {
    GLuint shader = glCreateShader(kind);
    const char *parts[] = {preamble, source};
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, ERROR_GRAPHICS, "an OpenGL ES 3 shader does not compile: %s", log);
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
    return error_set(error, ERROR_GRAPHICS, "the OpenGL ES 3 shaders do not link: %s", log);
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
