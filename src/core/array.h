/* Growing an array that came from malloc. */
#ifndef TAQUIN_CORE_ARRAY_H
#define TAQUIN_CORE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* The slow half of ARRAY_RESERVE. `items` is the address of the array's pointer. */
bool array_grow(void *items, size_t *capacity, size_t count, size_t item_bytes);

/* Makes room for `count` items in all, by doubling. `items` may be NULL while `capacity` is 0.
 * False when out of memory, and both are then unchanged. */
#define ARRAY_RESERVE(items, capacity, count)                                                      \
    ((count) <= (capacity) || array_grow(&(items), &(capacity), (count), sizeof *(items)))

#endif
