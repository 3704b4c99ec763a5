#include "sound/tune.h"

#include "logic/arithmetic.h"

// clang-format off
enum {
    _ = HOLD,
    F1 = 5, G1 = 7, A1 = 9, Bb1 = 10, C2 = 12, D2 = 14,
    A3 = 33, Bb3, C4 = 36, Cs4, D4, E4 = 40, F4, G4 = 43, A4 = 45, Bb4, C5 = 48, Cs5, D5, E5 = 52, F5,
};

const Bar tune[] = {
    {D2,  {D4,  _, _, A4,  _, _, G4, _,   F4,  _,  E4, F4, _,   _, D4, _}},
    {D2,  {_,   _, _, _,   _, _, A3, C4,  D4,  _,  F4, _,  E4,  _, C4, _}},
    {Bb1, {D4,  _, _, Bb4, _, _, A4, _,   G4,  _,  F4, G4, _,   _, D4, _}},
    {C2,  {E4,  _, _, _,   _, _, C4, E4,  G4,  _,  F4, _,  E4,  _, C4, _}},
    {D2,  {D4,  _, _, A4,  _, _, G4, _,   F4,  _,  G4, A4, _,   _, D5, _}},
    {F1,  {C5,  _, _, _,   _, _, A4, C5,  F5,  _,  E5, _,  C5,  _, A4, _}},
    {G1,  {Bb4, _, _, D5,  _, _, C5, _,   Bb4, _,  A4, G4, _,   _, Bb4, _}},
    {A1,  {A4,  _, _, _,   _, _, E4, A4,  Cs5, _,  E5, _,  Cs5, _, A4, _}},
    {Bb1, {D5,  _, _, _,   _, _, _,  _,   F4,  _,  Bb4, _, D5,  _, F5, _}},
    {C2,  {E5,  _, _, _,   _, _, C5, _,   _,   _,  _,  _,  G4,  _, C5, _}},
    {G1,  {D5,  _, _, Bb4, _, _, G4, _,   D5,  _,  _,  Bb4, _,  _, G4, _}},
    {A1,  {A4,  _, _, E4,  _, _, Cs4, _,  A3,  _,  _,  _,  _,   _, Cs4, _}},
};
const int8_t bass_figure[BAR_ROWS] = {0, _, 12, 0, _, 0, 12, _, 0, _, 12, 0, _, 7, 12, 7};
// clang-format on

const int16_t tune_bars = COUNT_OF(tune);
const char drum_figure[BAR_ROWS + 1] = "k h s h k khs hh";
