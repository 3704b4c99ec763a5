// XXH3. Where the library can, it hashes with the processor's widest vectors, to the same values.
#pragma once

#include <xxhash.h>

#ifdef HAS_XXH3_DISPATCH
#include <xxh_x86dispatch.h>
#endif
