#include "app/sound.h"

#include "app/report.h"
#include "base/numbers.h"

enum { DEVICE_BLOCK = 512, PAIR_SIZE = sizeof(int16_t[2]) };

SDL_AudioDeviceID sound_open(void) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_BLOCK};
    SDL_AudioDeviceID device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                                   ? SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0)
                                   : 0;
    if (device)
        SDL_PauseAudioDevice(device, false);
    else
        report_note("playing without sound: %s", SDL_GetError());
    return device;
}

double sound_queued(SDL_AudioDeviceID device) {
    return (double)SDL_GetQueuedAudioSize(device) / PAIR_SIZE / SOUND_RATE;
}

void sound_play(SDL_AudioDeviceID device, const int16_t *sound, int pairs) {
    static const int16_t silence[DEVICE_BLOCK * 2];
    if (sound)
        SDL_QueueAudio(device, sound, pairs * PAIR_SIZE);
    for (; !sound && pairs > 0; pairs -= DEVICE_BLOCK)
        SDL_QueueAudio(device, silence, min_int(pairs, DEVICE_BLOCK) * PAIR_SIZE);
}
