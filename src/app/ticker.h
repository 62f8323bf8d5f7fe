/* A thread that calls a function again and again, with a pause between the calls. */
#ifndef TAQUIN_APP_TICKER_H
#define TAQUIN_APP_TICKER_H

#include <pthread.h>
#include <stdbool.h>

/* A zeroed one is stopped. All its members are private. It must not be moved while it runs. */
struct ticker {
    void (*tick)(void *context);
    void *context;
    int pause_ms;
    bool is_running;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stopped;
};

/* False if no thread could be started. */
bool ticker_start(struct ticker *ticker, int pause_ms, void (*tick)(void *context), void *context);
/* Waits only for a call that is under way. */
void ticker_stop(struct ticker *ticker);

#endif
