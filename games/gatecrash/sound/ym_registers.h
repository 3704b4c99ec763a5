// The YM2149's registers, up to the last that the game uses.
#pragma once

enum { YM_CHANNELS = 3 };

// Each channel has two for its period, the low byte first, and one for its volume. In the mixer a
// set bit is silence: three bits for the tones, then three for the noise.
enum { YM_PERIOD = 0, YM_NOISE = 6, YM_MIXER = 7, YM_VOLUME = 8, YM_REGISTER_COUNT = 11 };
