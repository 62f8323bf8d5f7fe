/* A set of 64-bit keys. A zeroed struct is an empty set. */
#ifndef TAQUIN_CORE_KEY_SET_H
#define TAQUIN_CORE_KEY_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct key_set {
    uint64_t *slots;
    size_t count, capacity;
    bool has_zero;
    bool out_of_memory; /* sticky */
};

/* True when the key is new and has been added. */
bool key_set_add(struct key_set *set, uint64_t key);
void key_set_free(struct key_set *set);

#endif
