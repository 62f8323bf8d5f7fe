#include "core/options.h"

#include <string.h>

void options_adopt(void *defaults, const void *given) {
    if (!given) return;
    size_t ours = *(const size_t *)defaults;
    size_t theirs = *(const size_t *)given;
    size_t shared = ours < theirs ? ours : theirs;
    if (shared > sizeof(size_t))
        memcpy((size_t *)defaults + 1, (const size_t *)given + 1, shared - sizeof(size_t));
}
