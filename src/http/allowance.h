/* A limit on memory that requests share. Every function may be called from any thread. */
#ifndef TAQUIN_HTTP_ALLOWANCE_H
#define TAQUIN_HTTP_ALLOWANCE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct allowance {
    size_t limit;
    /* A block of up to this size is not counted, so that large ones cannot crowd it out. */
    size_t free_bytes;
    _Atomic size_t used;
    pthread_mutex_t lock;
};

/* What one client holds of an allowance. It starts zeroed. */
struct account {
    size_t held;
};

/* Books a block that changes size; 0 stands for no block. False, with no change, when it would pass
 * the limit and other clients hold memory: only then can trying again help. So a client that is
 * alone may pass the limit, and its blocks must be bounded by other means. */
bool allowance_resize(struct allowance *allowance, struct account *account, size_t old_bytes,
                      size_t new_bytes);

/* Books a block of any size as long as the limit has not been reached yet, so the total passes the
 * limit by one block at most. Give it back with allowance_resize. */
bool allowance_overdraw(struct allowance *allowance, struct account *account, size_t bytes);

#endif
