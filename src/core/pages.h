/* Large zeroed blocks straight from the kernel, on huge pages where it has them. Unlike malloc's,
 * they are certain to go back when released. */
#ifndef TAQUIN_CORE_PAGES_H
#define TAQUIN_CORE_PAGES_H

#include <stddef.h>

/* NULL when out of memory. */
void *pages_allocate(size_t bytes);
/* Accepts NULL. */
void pages_free(void *pages, size_t bytes);

#endif
