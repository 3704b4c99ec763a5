#include "fuzz.h"

#include "machine/input_script.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    InputScript script = {0};
    if (input_script_parse(&script, text, "fuzz", &(Error){0})) {
        for (int i = 0; i < BUFFER_COUNT(script.changes, InputChange); i++) {
            const InputChange *change = &BUFFER_ITEMS(script.changes, InputChange)[i];
            Input held = input_script_at(&script, change->vbl);
            if (!input_equal(&held, &change->input))
                abort();
        }
    }
    input_script_free(&script);
    free(text);
    return 0;
}
