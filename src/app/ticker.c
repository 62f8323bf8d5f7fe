#include "app/ticker.h"

#include "runtime/clock.h"

static void *keep_ticking(void *argument) {
    struct ticker *ticker = argument;
    pthread_mutex_lock(&ticker->lock);
    while (ticker->is_running) {
        struct timespec wake = clock_timespec(clock_now_ns() + ticker->pause_ms * NS_PER_MS);
        pthread_cond_clockwait(&ticker->stopped, &ticker->lock, CLOCK_MONOTONIC, &wake);
        if (!ticker->is_running) break;
        pthread_mutex_unlock(&ticker->lock);
        ticker->tick(ticker->context);
        pthread_mutex_lock(&ticker->lock);
    }
    pthread_mutex_unlock(&ticker->lock);
    return NULL;
}

bool ticker_start(struct ticker *ticker, int pause_ms, void (*tick)(void *context), void *context) {
    *ticker = (struct ticker){.tick = tick,
                              .context = context,
                              .pause_ms = pause_ms,
                              .is_running = true,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .stopped = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&ticker->thread, NULL, keep_ticking, ticker) == 0) return true;
    ticker->is_running = false;
    return false;
}

void ticker_stop(struct ticker *ticker) {
    if (!ticker->is_running) return;
    pthread_mutex_lock(&ticker->lock);
    ticker->is_running = false;
    pthread_cond_signal(&ticker->stopped);
    pthread_mutex_unlock(&ticker->lock);
    pthread_join(ticker->thread, NULL);
}
