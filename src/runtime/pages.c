#include "runtime/pages.h"

#include <stdint.h>

#ifdef __wasm__

#include <stdlib.h>
#include <string.h>

/* WebAssembly has one linear memory, which never shrinks and cannot be protected. */
void *pages_allocate(size_t bytes) {
    enum { CACHE_LINE_BYTES = 64 };
    void *pages = NULL;
    return posix_memalign(&pages, CACHE_LINE_BYTES, bytes) == 0 ? memset(pages, 0, bytes) : NULL;
}

void pages_make_read_only(void *pages, size_t bytes) {
    (void)pages;
    (void)bytes;
}

void pages_free(void *pages, size_t bytes) {
    (void)bytes;
    free(pages);
}

#else

#include <sys/mman.h>
#include <unistd.h>

void *pages_allocate(size_t bytes) {
    /* Only aligned stretches get huge pages, and not every kernel aligns a mapping by itself. So a
     * large block is cut out of a larger one. */
    size_t slack = bytes >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : 0;
    if (bytes > SIZE_MAX - slack) return NULL;
    char *pages =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return NULL;
    if (slack) {
        size_t page = (size_t)getpagesize();
        size_t head = -(uintptr_t)pages % HUGE_PAGE_BYTES;
        if (head) munmap(pages, head);
        pages += head;
        munmap(pages + (bytes + page - 1) / page * page, slack - head);
    }
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void pages_make_read_only(void *pages, size_t bytes) {
    mprotect(pages, bytes, PROT_READ);
}

void pages_free(void *pages, size_t bytes) {
    if (pages) munmap(pages, bytes);
}

#endif
