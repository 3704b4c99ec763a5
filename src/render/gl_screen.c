#include "render/gl_screen.h"

static void replace_texture(GLuint *texture, int width, int height) {
    glDeleteTextures(1, texture);
    *texture = gl_texture_create(width, height);
}

bool gl_screen_apply(GlScreen *screen, const ScreenTable *table, GLuint canvas, int width,
                     int height, Error *error) {
    if (!screen->program && !(screen->program = gl_screen_program_create(error)))
        return false;
    if (!screen->framebuffer)
        glGenFramebuffers(1, &screen->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    glActiveTexture(GL_TEXTURE1);
    if (width != screen->width || height != screen->height) {
        replace_texture(&screen->picture, screen->width = width, screen->height = height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, screen->picture,
                               0);
    }
    if (screen->version != table->version) {
        screen->version = table->version;
        replace_texture(&screen->table, SCREEN_LEVELS, table->width * table->height);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SCREEN_LEVELS, table->width * table->height,
                        GL_RGBA, GL_UNSIGNED_BYTE, table->colours.bytes);
    }
    glBindTexture(GL_TEXTURE_2D, screen->table);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, canvas);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(screen->program);
    glUniform1i(glGetUniformLocation(screen->program, "table"), 1);
    glUniform2i(glGetUniformLocation(screen->program, "pattern"), table->width, table->height);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return true;
}

void gl_screen_free(GlScreen *screen) {
    glDeleteProgram(screen->program);
    glDeleteTextures(1, &screen->table);
    glDeleteTextures(1, &screen->picture);
    glDeleteFramebuffers(1, &screen->framebuffer);
}
