// libmgba. Its flags must come first, or its structures silently have another layout.
#pragma once

#include "base/error.h"

#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/version.h>
#include <mgba/gb/core.h>
#include <mgba/internal/gb/gb.h>
#include <mgba/internal/gb/input.h>
#include <mgba/internal/gb/io.h>
#include <mgba/internal/gb/renderers/software.h>
#include <mgba/internal/sm83/sm83.h>

// clang-format off
#define MGBA_SYMBOLS(EACH) \
    EACH(GBCoreCreate) \
    EACH(GBDetectModel) \
    EACH(GBVideoAssociateRenderer) \
    EACH(GBVideoSoftwareRendererCreate) \
    EACH(VFileFromConstMemory) \
    EACH(mCoreConfigDeinit) \
    EACH(mCoreInitConfig) \
    EACH(mLogSetDefaultLogger) \
    EACH(mTimingCurrentTime) \
    EACH(projectVersion)
// clang-format on

typedef struct {
#define DECLARE(name) __typeof__(name) *(name);
    MGBA_SYMBOLS(DECLARE)
#undef DECLARE
} Mgba;

// It is not linked, because it brings over a hundred libraries that would slow every command's
// start. Once loaded, it stays.
bool mgba_load(Mgba *mgba, Error *error);
