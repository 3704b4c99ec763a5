#include "render/crew.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

struct Crew {
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_finished;
    CrewTask *run;
    void *context;
    int count, taken, finished; // tasks
    int last_hand;
    bool closing;
    int thread_count;
    pthread_t threads[];
};

// The lock is held on entry and on return.
static void work(Crew *crew, int hand) {
    while (crew->taken < crew->count) {
        int task = crew->taken++;
        pthread_mutex_unlock(&crew->lock);
        crew->run(crew->context, task, hand);
        pthread_mutex_lock(&crew->lock);
        if (++crew->finished == crew->count)
            pthread_cond_signal(&crew->has_finished);
    }
}

static void *serve(void *argument) {
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    int hand = ++crew->last_hand;
    for (work(crew, hand); !crew->closing; work(crew, hand))
        pthread_cond_wait(&crew->has_work, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

Crew *crew_create(int hands) {
    Crew *crew = calloc(1, sizeof *crew + (hands - 1) * sizeof(pthread_t));
    if (!crew)
        return NULL;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_work, NULL);
    pthread_cond_init(&crew->has_finished, NULL);
    while (crew->thread_count < hands - 1 &&
           pthread_create(&crew->threads[crew->thread_count], NULL, serve, crew) == 0)
        crew->thread_count++;
    return crew;
}

void crew_destroy(Crew *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    pthread_cond_broadcast(&crew->has_work);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->thread_count; i++)
        pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->has_finished);
    pthread_cond_destroy(&crew->has_work);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

// The caller waits only for tasks that were begun, never for a thread to wake.
void crew_run(Crew *crew, CrewTask *run, void *context, int count) {
    if (!crew) {
        for (int task = 0; task < count; task++)
            run(context, task, 0);
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->run = run;
    crew->context = context;
    crew->count = count;
    crew->taken = crew->finished = 0;
    pthread_cond_broadcast(&crew->has_work);
    work(crew, 0);
    while (crew->finished < count)
        pthread_cond_wait(&crew->has_finished, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
