// What has gone wrong, on its way from any thread to the window.
#pragma once

#include "app/panel.h"

#include <pthread.h>

// Longer than from one try at the saves to the next, so that a failure stays in sight.
enum { ALERT_SECONDS = 11 };

typedef struct {
    pthread_mutex_t lock;
    PanelText waiting;
} Alerts;

#define ALERTS_EMPTY                                                                               \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

void alerts_post(Alerts *alerts, const char *message);
// False if none has been posted since the last call.
bool alerts_take(Alerts *alerts, PanelText *panel);
