/* The monotonic clock, for the library and the program alike. */
#ifndef TAQUIN_RUNTIME_CLOCK_H
#define TAQUIN_RUNTIME_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS INT64_C(1000000)

static inline int64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    /* time_t has 32 bits on some systems, so it is widened before it is scaled. */
    return (int64_t)now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

/* A time of that clock, for a function that waits until then. */
static inline struct timespec clock_timespec(int64_t time_ns) {
    return (struct timespec){(time_t)(time_ns / (1000 * NS_PER_MS)),
                             (long)(time_ns % (1000 * NS_PER_MS))};
}

static inline int64_t clock_now_us(void) {
    return clock_now_ns() / 1000;
}

static inline int64_t clock_now_ms(void) {
    return clock_now_ns() / NS_PER_MS;
}

/* Right only to a few milliseconds, but several times as quick to read. */
static inline int64_t clock_coarse_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / NS_PER_MS;
}

#endif
