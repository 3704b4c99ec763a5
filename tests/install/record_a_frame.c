// Leaves a recording that the library made, in the file that is named.
#include <burnish/packs.h>

int main(int count, char **arguments) {
    burnish_stage_options options = burnish_default_stage_options();
    burnish_stage *stage = 0;
    int failed = count != 2 || burnish_stage_create(&options, &stage) ||
                 burnish_start_recording(stage, arguments[1]) || burnish_end_frame(stage, 0) ||
                 burnish_stop_recording(stage);
    burnish_stage_destroy(stage);
    return failed;
}
