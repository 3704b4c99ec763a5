// Puts the profile that a pack's art depends on into its ZIP.
#pragma once

#include "base/listener.h"
#include "pack/pack.h"
#include "tools/packtool/zip_output.h"

// `named` is as for pack_build. The pack's manifest is changed to say what is carried.
bool carry_profile(ZipOutput *zip, Pack *pack, const char *named, const Listener *listener,
                   Error *error);
