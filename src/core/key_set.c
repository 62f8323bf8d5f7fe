#include "core/key_set.h"

#include "core/random.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

static uint64_t *slot_for(const struct key_set *set, uint64_t key) {
    size_t index = random_mix(key) & (set->capacity - 1);
    while (set->slots[index] && set->slots[index] != key) index = (index + 1) & (set->capacity - 1);
    return &set->slots[index];
}

static bool grow(struct key_set *set) {
    struct key_set grown = *set;
    grown.capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i]) *slot_for(&grown, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = grown;
    return true;
}

bool key_set_add(struct key_set *set, uint64_t key) {
    if (key == 0) {
        bool is_new = !set->has_zero;
        set->has_zero = true;
        return is_new;
    }
    if (2 * set->count >= set->capacity && !grow(set)) {
        set->out_of_memory = true;
        return false;
    }
    uint64_t *slot = slot_for(set, key);
    if (*slot) return false;
    *slot = key;
    set->count++;
    return true;
}

void key_set_free(struct key_set *set) {
    free(set->slots);
    *set = (struct key_set){0};
}
