#include "app/memory.h"

enum { RESERVE_SHARE = 16, ROOM_FOR_BLOCKS = 4 };

static const size_t UNBOOKED_BYTES[MEMORY_USE_COUNT] = {
    [MEMORY_BUFFERS] = UNBOOKED_BUFFER_BYTES, [MEMORY_WORK] = UNBOOKED_WORK_BYTES};

static uint64_t least(uint64_t first, uint64_t second) {
    return first < second ? first : second;
}

/* ---- These are called with the lock held ----------------------------------------------------- */

static uint64_t left_by_tables(const struct memory *memory) {
    return memory->capacity - least(memory->capacity, memory->table_bytes);
}

static uint64_t limit_in_force(const struct memory *memory, enum memory_use use) {
    return least(memory->limits[use], left_by_tables(memory) / 2);
}

static uint64_t total_used(const struct memory *memory) {
    uint64_t total = memory->building_bytes;
    for (int use = 0; use < MEMORY_USE_COUNT; use++) total += memory->used[use];
    return total;
}

/* One request may need more working memory than the limit. It then counts for only three quarters
 * of that, so that a second of its size waits and smaller ones do not. */
static uint64_t charge_for(const struct memory *memory, enum memory_use use, uint64_t held) {
    return use == MEMORY_WORK ? least(held, limit_in_force(memory, use) / 4 * 3) : held;
}

/* `charge` is what the account would count for with the new block. */
static bool fits_use(const struct memory_account *account, uint64_t charge, uint64_t new_bytes) {
    const struct memory *memory = account->memory;
    uint64_t others = memory->charged[account->use] - account->charged;
    if (others == 0) return true;
    uint64_t limit = limit_in_force(memory, account->use);
    uint64_t reserve = limit / RESERVE_SHARE;
    return others + charge + least(ROOM_FOR_BLOCKS * new_bytes, reserve) <= limit + reserve;
}

static bool fits_capacity(const struct memory *memory, uint64_t old_bytes, uint64_t new_bytes) {
    uint64_t room = left_by_tables(memory);
    uint64_t kept_free = least(ROOM_FOR_BLOCKS * new_bytes, room / RESERVE_SHARE);
    return total_used(memory) - old_bytes + new_bytes + kept_free <= room;
}

/* ---- The interface --------------------------------------------------------------------------- */

bool memory_resize(struct memory_account *account, size_t old_bytes, size_t new_bytes) {
    struct memory *memory = account->memory;
    enum memory_use use = account->use;
    if (old_bytes <= UNBOOKED_BYTES[use]) old_bytes = 0;
    if (new_bytes <= UNBOOKED_BYTES[use]) new_bytes = 0;
    if (old_bytes == new_bytes) return true;
    pthread_mutex_lock(&memory->lock);
    uint64_t held = account->held - old_bytes + new_bytes;
    uint64_t charge = charge_for(memory, use, held);
    bool fits = new_bytes < old_bytes || (fits_use(account, charge, new_bytes) &&
                                          fits_capacity(memory, old_bytes, new_bytes));
    if (fits) {
        memory->used[use] = memory->used[use] - account->held + held;
        memory->charged[use] = memory->charged[use] - account->charged + charge;
        account->held = held;
        account->charged = charge;
    }
    pthread_mutex_unlock(&memory->lock);
    return fits;
}

uint64_t memory_largest_block(struct memory *memory) {
    pthread_mutex_lock(&memory->lock);
    uint64_t room = left_by_tables(memory);
    pthread_mutex_unlock(&memory->lock);
    return room - room / RESERVE_SHARE;
}

uint64_t memory_limit(struct memory *memory, enum memory_use use) {
    pthread_mutex_lock(&memory->lock);
    uint64_t limit = limit_in_force(memory, use);
    pthread_mutex_unlock(&memory->lock);
    return limit;
}

uint64_t memory_used(struct memory *memory, enum memory_use use) {
    pthread_mutex_lock(&memory->lock);
    uint64_t used = memory->used[use];
    pthread_mutex_unlock(&memory->lock);
    return used;
}

void memory_set_tables(struct memory *memory, uint64_t table_bytes, uint64_t building_bytes) {
    pthread_mutex_lock(&memory->lock);
    memory->table_bytes = table_bytes;
    memory->building_bytes = building_bytes;
    pthread_mutex_unlock(&memory->lock);
}

bool memory_is_within_capacity(struct memory *memory) {
    pthread_mutex_lock(&memory->lock);
    bool is_within = total_used(memory) <= left_by_tables(memory);
    pthread_mutex_unlock(&memory->lock);
    return is_within;
}
