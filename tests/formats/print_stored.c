// Usage: print_stored FILE.rec | FILE.lua | FILE.inputs
#include "print.h"

#include "base/file.h"
#include "machine/input_script.h"

static bool print_inputs(const char *path, Error *error) {
    InputScript script = {0};
    if (!input_script_load(&script, path, error))
        return false;
    for (int i = 0; i < BUFFER_COUNT(script.changes, InputChange); i++) {
        const InputChange *change = &BUFFER_ITEMS(script.changes, InputChange)[i];
        printf("%u", change->vbl);
        print_input(&change->input);
        putchar('\n');
    }
    input_script_free(&script);
    return true;
}

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    Error error;
    const char *path = arguments[1];
    bool done = path_ends_with(path, ".rec")   ? print_recording(path, &error)
                : path_ends_with(path, ".lua") ? print_profile(path, &error)
                                               : print_inputs(path, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    return !done;
}
