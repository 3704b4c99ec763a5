// What takes pictures and sound from us: ffmpeg, and SDL's sound device.
#include "base/file.h"
#include "support/scratch.h"
#include "support/test.h"
#include "tools/render/framing.h"
#include "tools/render/video.h"
#include "window/sound.h"

#include <stdlib.h>
#include <string.h>

#include <signal.h>
#include <sys/resource.h>

enum { SIDE = 8, PATIENCE_MS = 20000 };

static Error error;

// Browsers show a GIF's picture for a tenth of a second if it asks for less than two hundredths.
static void a_gif_at_60_fps_plays_at_its_speed(void **state) {
    (void)state;
    static Video video;
    Colour pixels[SIDE * SIDE] = {0};
    double fps = video_cap_fps("run.gif", 60);
    assert_true(video_open(&video, scratch_path("run.gif"), SIDE, SIDE, SIDE, fps, NULL, &error));
    for (int i = 0; i < fps; i++) {
        pixels[i] = 0xffffffff;
        assert_true(video_add(&video, &(Bitmap){pixels, SIDE, SIDE, SIDE}, &error));
    }
    assert_true(video_finish(&video, &error));
    video_close(&video);

    Buffer gif = {0};
    assert_true(file_read(scratch_path("run.gif"), 1 << 20, &gif, &error));
    int hundredths = 0;
    for (size_t at = 0; at + 4 < gif.size; at++)
        if (memcmp(gif.bytes + at, "\x21\xf9\x04", 3) == 0)
            hundredths += gif.bytes[at + 4] < 2 ? 10 : gif.bytes[at + 4];
    assert_in_range(hundredths, 98, 102);
    buffer_free(&gif);
}

static void a_video_has_room_for_borders_but_not_for_smaller_pixels(void **state) {
    (void)state;
    Framing framing = {0};
    framing_add(&framing, 320, 200);
    framing_add(&framing, 640, 400);
    assert_true(framing.width == 320 && framing.height == 200);
    framing_add(&framing, 416, 276);
    assert_true(framing.width == 416 && framing.height == 276);
    static Colour pixels[276][416];
    Colour white = 0xffffffff;
    framing_copy(&framing, &(Scene){640, 400}, &(Bitmap){&white, 1, 1, 1},
                 &(Bitmap){pixels[0], 416, 276, 416});
    assert_true(pixels[38][48] == white && pixels[237][367] == white);
    assert_true(pixels[37][48] == 0xff000000 && pixels[38][368] == 0xff000000);
}

static bool was_heard(const int16_t *sound, size_t size) {
    Buffer heard = {0};
    bool found = file_read(scratch_path("heard"), 64 << 20, &heard, &error) && heard.size &&
                 memmem(heard.bytes, heard.size, sound, size);
    buffer_free(&heard);
    return found;
}

// SDL's disk driver takes a failed write for a device that was unplugged.
static void sound_comes_back_after_its_device_was_lost(void **state) {
    (void)state;
    static const int16_t sound[] = {1, 2, 3, 4, 5, 6, 7, 8};
    setenv("SDL_AUDIODRIVER", "disk", true);
    // The first gives up the lowest number, so the new device gets another than the lost one had.
    setenv("SDL_DISKAUDIOFILE", scratch_path("unheard"), true);
    Sound first;
    assert_true(sound_open(&first));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    Sound output;
    assert_true(sound_open(&output));
    SDL_CloseAudioDevice(first.device);
    SDL_AudioDeviceID device = output.device;
    for (int ms = 0; ms < PATIENCE_MS && SDL_GetAudioDeviceStatus(device) != SDL_AUDIO_STOPPED;
         ms++)
        SDL_Delay(1);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(SDL_GetAudioDeviceStatus(device), SDL_AUDIO_STOPPED);

    setenv("SDL_DISKAUDIOFILE", scratch_path("heard"), true);
    for (int ms = 0; ms < PATIENCE_MS && !was_heard(sound, sizeof sound); ms += 10) {
        output.speaker.play(&output.speaker, sound, 4);
        SDL_Delay(10);
    }
    SDL_Quit();
    assert_true(was_heard(sound, sizeof sound));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gif_at_60_fps_plays_at_its_speed),
        cmocka_unit_test(a_video_has_room_for_borders_but_not_for_smaller_pixels),
        cmocka_unit_test(sound_comes_back_after_its_device_was_lost)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
