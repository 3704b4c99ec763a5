#include "logic/arithmetic.h"

const int16_t sine_table[256] = {
    0,    6,    13,   19,   25,   31,   38,   44,   50,   56,   62,   68,   74,   80,   86,   92,
    98,   104,  109,  115,  121,  126,  132,  137,  142,  147,  152,  157,  162,  167,  172,  177,
    181,  185,  190,  194,  198,  202,  206,  209,  213,  216,  220,  223,  226,  229,  231,  234,
    237,  239,  241,  243,  245,  247,  248,  250,  251,  252,  253,  254,  255,  255,  256,  256,
    256,  256,  256,  255,  255,  254,  253,  252,  251,  250,  248,  247,  245,  243,  241,  239,
    237,  234,  231,  229,  226,  223,  220,  216,  213,  209,  206,  202,  198,  194,  190,  185,
    181,  177,  172,  167,  162,  157,  152,  147,  142,  137,  132,  126,  121,  115,  109,  104,
    98,   92,   86,   80,   74,   68,   62,   56,   50,   44,   38,   31,   25,   19,   13,   6,
    0,    -6,   -13,  -19,  -25,  -31,  -38,  -44,  -50,  -56,  -62,  -68,  -74,  -80,  -86,  -92,
    -98,  -104, -109, -115, -121, -126, -132, -137, -142, -147, -152, -157, -162, -167, -172, -177,
    -181, -185, -190, -194, -198, -202, -206, -209, -213, -216, -220, -223, -226, -229, -231, -234,
    -237, -239, -241, -243, -245, -247, -248, -250, -251, -252, -253, -254, -255, -255, -256, -256,
    -256, -256, -256, -255, -255, -254, -253, -252, -251, -250, -248, -247, -245, -243, -241, -239,
    -237, -234, -231, -229, -226, -223, -220, -216, -213, -209, -206, -202, -198, -194, -190, -185,
    -181, -177, -172, -167, -162, -157, -152, -147, -142, -137, -132, -126, -121, -115, -109, -104,
    -98,  -92,  -86,  -80,  -74,  -68,  -62,  -56,  -50,  -44,  -38,  -31,  -25,  -19,  -13,  -6,
};

// The arctangent of near / far, for near <= far, as a straight line with a bulge.
static int16_t octant_angle(int16_t near, int16_t far) {
    if (far == 0)
        return 0;
    int16_t ratio = quotient((int32_t)near * 32 + far / 2, far);
    return ratio + ((ratio * (int16_t)(96 - 3 * ratio) + 128) >> 8);
}

Angle angle_toward(int16_t dx, int16_t dy) {
    int16_t across = magnitude(dx), down = magnitude(dy);
    int16_t angle =
        down < across ? octant_angle(down, across) : QUARTER_TURN - octant_angle(across, down);
    if (dx < 0)
        angle = 2 * QUARTER_TURN - angle;
    return (Angle)(dy < 0 ? -angle : angle);
}

Random random_from_seed(uint32_t seed) {
    // Xorshift never leaves 0, and takes a few rounds to tell small seeds apart.
    Random random = {seed ^ 0x6A7EC2A5u};
    if (random.state == 0)
        random.state = 1;
    for (int round = 0; round < 8; round++)
        random_in(&random, 0, 1);
    return random;
}

int16_t random_in(Random *random, int16_t low, int16_t high) {
    uint32_t state = random->state;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    random->state = state;
    uint16_t span = (uint16_t)(high - low + 1);
    return (int16_t)(low + (int32_t)(((uint32_t)(uint16_t)state * span) >> 16));
}
