/* The memory that all requests share. Whoever needs a large block books it here first, so the total
 * never passes the capacity. Every function may be called from any thread.
 *
 * Two rules keep a small request from waiting for a large one:
 *   - A block of up to its use's `unbooked_bytes` is always granted. The number of connections and
 *     jobs bounds the sum of those, and that sum is not part of the capacity.
 *   - A larger block is granted only if four times its size stays free, or else the whole reserve,
 *     which is a sixteenth of the limit. So blocks of one size never take the room of smaller ones.
 */
#ifndef TAQUIN_APP_MEMORY_H
#define TAQUIN_APP_MEMORY_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum memory_use {
    MEMORY_BUFFERS, /* bodies and replies */
    MEMORY_WORK,    /* requests while they are read and run */
    MEMORY_SEARCH,  /* what searches borrow */
    MEMORY_USE_COUNT
};

enum { UNBOOKED_BUFFER_BYTES = 4 << 10, UNBOOKED_WORK_BYTES = 64 << 10 };

struct memory {
    /* Set before the first use: */
    uint64_t capacity;                 /* for tables and all uses together */
    uint64_t limits[MEMORY_USE_COUNT]; /* each is lowered to half of what the tables leave */
    /* The rest is private, and starts zeroed. */
    pthread_mutex_t lock;
    uint64_t table_bytes, building_bytes;
    uint64_t used[MEMORY_USE_COUNT];    /* the blocks' real sizes */
    uint64_t charged[MEMORY_USE_COUNT]; /* what they count for against the use's limit */
};

/* What one holder has booked for one use. */
struct memory_account {
    struct memory *memory;
    enum memory_use use;
    uint64_t held, charged; /* private; both start at 0 */
};

/* Books a block that changes size; 0 stands for no block. False, with no change, when there is no
 * room for it now. A holder that is alone may pass its use's limit, but never the capacity. */
bool memory_resize(struct memory_account *account, size_t old_bytes, size_t new_bytes);

static inline struct memory_account memory_account(struct memory *memory, enum memory_use use) {
    return (struct memory_account){.memory = memory, .use = use};
}

/* The largest block that could be granted once all others are released. */
uint64_t memory_largest_block(struct memory *memory);
/* A use's limit as it is in force, and how much of it is booked. */
uint64_t memory_limit(struct memory *memory, enum memory_use use);
uint64_t memory_used(struct memory *memory, enum memory_use use);

/* Sets what the tables take for good, and what building one takes for a while. */
void memory_set_tables(struct memory *memory, uint64_t table_bytes, uint64_t building_bytes);
/* Whether all that is booked now is within the capacity. After the tables have grown, it is so
 * again once enough requests have ended. */
bool memory_is_within_capacity(struct memory *memory);

#endif
