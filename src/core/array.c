#include "core/array.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BYTES = 128 };

bool array_grow(void *items, size_t *capacity, size_t count, size_t item_bytes) {
    size_t wanted = *capacity ? 2 * *capacity : FIRST_BYTES / item_bytes;
    if (wanted < count) wanted = count;
    /* The pointer is copied as bytes, since its type is not void *. */
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = reallocarray(block, wanted, item_bytes);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = wanted;
    return true;
}
