#include "http/allowance.h"

static size_t counted(const struct allowance *allowance, size_t bytes) {
    return bytes > allowance->free_bytes ? bytes : 0;
}

bool allowance_resize(struct allowance *allowance, struct account *account, size_t old_bytes,
                      size_t new_bytes) {
    old_bytes = counted(allowance, old_bytes);
    new_bytes = counted(allowance, new_bytes);
    if (old_bytes == new_bytes) return true;
    pthread_mutex_lock(&allowance->lock);
    size_t total = allowance->used - old_bytes + new_bytes;
    bool fits =
        new_bytes < old_bytes || total <= allowance->limit || allowance->used == account->held;
    if (fits) {
        allowance->used = total;
        account->held = account->held - old_bytes + new_bytes;
    }
    pthread_mutex_unlock(&allowance->lock);
    return fits;
}

bool allowance_overdraw(struct allowance *allowance, struct account *account, size_t bytes) {
    if (counted(allowance, bytes) == 0) return true;
    pthread_mutex_lock(&allowance->lock);
    bool fits = allowance->used < allowance->limit;
    if (fits) {
        allowance->used += bytes;
        account->held += bytes;
    }
    pthread_mutex_unlock(&allowance->lock);
    return fits;
}
