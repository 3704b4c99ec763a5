#include "app/sound.h"

#include "app/report.h"
#include "base/numbers.h"

#include <pthread.h>

enum { DEVICE_BLOCK = 512, PAIR_SIZE = sizeof(int16_t[2]), RETRY_MS = 2000 };

static pthread_mutex_t replacing = PTHREAD_MUTEX_INITIALIZER;

static SDL_AudioDeviceID open_default_device(void) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_BLOCK};
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (device)
        SDL_PauseAudioDevice(device, false);
    return device;
}

SDL_AudioDeviceID sound_open(void) {
    SDL_AudioDeviceID device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? open_default_device() : 0;
    if (!device)
        report_note("playing without sound: %s", SDL_GetError());
    return device;
}

// A device that was unplugged, or whose server has restarted, swallows all sound from then on. The
// new one gets its number, since SDL gives out the lowest that is free.
static void replace_if_lost(SDL_AudioDeviceID device) {
    static Uint64 next_try;
    if (SDL_GetAudioDeviceStatus(device) != SDL_AUDIO_STOPPED || SDL_GetTicks64() < next_try)
        return;
    pthread_mutex_lock(&replacing);
    SDL_CloseAudioDevice(device);
    open_default_device();
    pthread_mutex_unlock(&replacing);
    next_try = SDL_GetTicks64() + RETRY_MS;
}

void sound_pause(SDL_AudioDeviceID device, bool paused) {
    pthread_mutex_lock(&replacing);
    SDL_PauseAudioDevice(device, paused);
    pthread_mutex_unlock(&replacing);
}

double sound_queued(SDL_AudioDeviceID device) {
    return (double)SDL_GetQueuedAudioSize(device) / PAIR_SIZE / SOUND_RATE;
}

void sound_play(SDL_AudioDeviceID device, const int16_t *sound, int pairs) {
    static const int16_t silence[DEVICE_BLOCK * 2];
    replace_if_lost(device);
    if (sound)
        SDL_QueueAudio(device, sound, pairs * PAIR_SIZE);
    for (; !sound && pairs > 0; pairs -= DEVICE_BLOCK)
        SDL_QueueAudio(device, silence, min_int(pairs, DEVICE_BLOCK) * PAIR_SIZE);
}
