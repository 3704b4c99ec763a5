#include "machine/gameboy/mgba.h"

#include <dlfcn.h>

bool mgba_load(Mgba *mgba, Error *error) {
    void *library = dlopen(MGBA_LIBRARY_NAME, RTLD_LAZY | RTLD_NODELETE);
    bool done = library != NULL;
#define LOOK_UP(name) done = done && (mgba->name = (__typeof__(name) *)dlsym(library, #name));
    MGBA_SYMBOLS(LOOK_UP)
#undef LOOK_UP
    if (!done)
        error_set(error, ERROR_MISSING, "Game Boy games need libmgba: %s", dlerror());
    if (library)
        dlclose(library);
    return done;
}
