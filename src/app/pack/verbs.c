#include "app/pack/verbs.h"

const Verb pack_verbs[] = {{0}};
