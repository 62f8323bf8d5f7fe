/* Large zeroed blocks straight from the kernel, on huge pages where it has them. Unlike malloc's,
 * they are certain to go back when released. */
#ifndef TAQUIN_RUNTIME_PAGES_H
#define TAQUIN_RUNTIME_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

/* A block of a huge page or more is aligned to one. No block takes more than its size in whole
 * ordinary pages. NULL when out of memory. */
void *pages_allocate(size_t bytes);
/* From now on a stray write to the block faults. */
void pages_make_read_only(void *pages, size_t bytes);
/* Accepts NULL. */
void pages_free(void *pages, size_t bytes);

#endif
