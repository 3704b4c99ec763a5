#include "window/sound.h"

#include "base/numbers.h"

enum { DEVICE_BLOCK = 512, PAIR_SIZE = sizeof(int16_t[2]), RETRY_MS = 2000 };

static SDL_AudioDeviceID open_default_device(void) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_BLOCK};
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (device)
        SDL_PauseAudioDevice(device, false);
    return device;
}

// A device that was unplugged, or whose server has restarted, swallows all sound from then on.
static void replace_if_lost(Sound *sound) {
    if (SDL_GetAudioDeviceStatus(sound->device) != SDL_AUDIO_STOPPED ||
        SDL_GetTicks64() < sound->next_try)
        return;
    SDL_CloseAudioDevice(sound->device);
    sound->device = open_default_device();
    sound->next_try = SDL_GetTicks64() + RETRY_MS;
}

static double queued(Speaker *speaker) {
    return (double)SDL_GetQueuedAudioSize(((Sound *)speaker)->device) / PAIR_SIZE / SOUND_RATE;
}

// The ear hears the square of a slider's place as about even steps.
static void play(Speaker *speaker, const int16_t *samples, int pairs) {
    Sound *sound = (Sound *)speaker;
    replace_if_lost(sound);
    int16_t block[2 * DEVICE_BLOCK] = {0};
    int volume = sound->volume;
    for (int done = 0; done < 2 * pairs; done += COUNT_OF(block)) {
        int count = min_int(2 * pairs - done, COUNT_OF(block));
        for (int i = 0; samples && i < count; i++)
            block[i] = (int16_t)(samples[done + i] * volume * volume / (FULL_VOLUME * FULL_VOLUME));
        SDL_QueueAudio(sound->device, block, count * sizeof *block);
    }
}

static void set_paused(Speaker *speaker, bool paused) {
    SDL_PauseAudioDevice(((Sound *)speaker)->device, paused);
}

static void clear(Speaker *speaker) {
    SDL_ClearQueuedAudio(((Sound *)speaker)->device);
}

bool sound_open(Sound *sound) {
    *sound = (Sound){{queued, play, set_paused, clear},
                     SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? open_default_device() : 0,
                     FULL_VOLUME};
    return sound->device;
}
