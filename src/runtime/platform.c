/* Stand-ins for WebAssembly, where there is only one thread. */
#include "runtime/platform.h"

#ifdef __wasm__

#include <errno.h>
#include <stdlib.h>

void *reallocarray(void *items, size_t count, size_t item_bytes) {
    size_t bytes = 0;
    return __builtin_mul_overflow(count, item_bytes, &bytes) ? NULL : realloc(items, bytes);
}

static struct {
    int (*compare)(const void *, const void *, void *);
    void *context;
} sorting;

static int compare_in_context(const void *first, const void *second) {
    return sorting.compare(first, second, sorting.context);
}

void qsort_r(void *items, size_t count, size_t item_bytes,
             int (*compare)(const void *, const void *, void *), void *context) {
    sorting.compare = compare;
    sorting.context = context;
    qsort(items, count, item_bytes, compare_in_context);
}

/* No other thread could ever signal the condition. */
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *lock, clockid_t clock,
                           const struct timespec *wake) {
    (void)condition;
    (void)lock;
    (void)clock;
    (void)wake;
    return ETIMEDOUT;
}

#endif
