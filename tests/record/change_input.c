// Usage: change_input FROM TO VBL. Copies a recording, but with the joystick's directions turned
// over from that VBL on, so that its inputs no longer lead to its pictures.
#include "record/recorder.h"
#include "record/replay.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    Error error;
    Source *source = argc == 4 ? replay_open(argv[1], &error) : NULL;
    Recorder *recorder = source ? recorder_open(argv[2], replay_about(source), &error) : NULL;
    bool done = recorder != NULL;
    for (Tick tick; done && source->next(source, NULL, 0, &tick, &error) == SOURCE_TICK;) {
        if (tick.vbl >= strtoul(argv[3], NULL, 10))
            tick.input.buttons ^= BUTTON_UP | BUTTON_LEFT;
        done = recorder_add(recorder, &tick, &error);
    }
    done = done && recorder_finish(recorder, 0, &error);
    recorder_close(recorder);
    source_close(source);
    return !done;
}
