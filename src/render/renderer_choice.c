#include "render/backend.h"
#include "render/gl_context.h"

static void *open_headless(void *owner, Error *error) {
    (void)owner;
    return gl_context_create(error);
}

static void close_headless(void *context) {
    gl_context_destroy(context);
}

Renderer *renderer_open(RendererChoice choice, const GlProvider *provider, Error *error) {
    GlProvider gl = provider ? *provider : (GlProvider){open_headless, close_headless};
    bool insists = choice == RENDERER_GL;
    void *context =
        choice == RENDERER_CPU ? NULL : gl.open(gl.owner, insists ? error : &(Error){0});
    Renderer *renderer =
        context && (insists || gl_context_is_accelerated()) ? gl_renderer_create(error) : NULL;
    if (renderer) {
        renderer->context = context;
        renderer->close_context = gl.close;
    } else if (context) {
        gl.close(context);
    }
    return renderer || insists ? renderer : cpu_renderer_create(error);
}

const char *renderer_name(const Renderer *renderer) {
    return renderer->context ? "gl" : "cpu";
}
