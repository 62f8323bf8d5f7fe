/* Each fuzz_NAME.c is one libFuzzer program, and each line of NAME.seeds one input to start from.
 * A program that reads users' text runs its inputs through fuzz_within_caps. */
#ifndef TAQUIN_TESTS_FUZZ_H
#define TAQUIN_TESTS_FUZZ_H

#include <sanitizer/allocator_interface.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* In an input, "\1 PIECE \2" stands for PIECE repeated. The pieces share FUZZ_LONG_BYTES equally,
 * so that a few bytes reach the sizes at which a cost that is not linear shows. */
enum { FUZZ_OPEN = 1, FUZZ_CLOSE = 2, FUZZ_LONG_BYTES = 32 << 10 };

/* A long input costs as much as hundreds of short ones. So that they do not take over the run, they
 * get a share of the CPU time, after a start that covers the seeds; the others run as they are. */
enum { FUZZ_LONG_START_MS = 800, FUZZ_LONG_PERCENT = 15 };

/* What one input may cost, under the sanitizers: a fixed part, and a part for each of its bytes. */
struct fuzz_caps {
    int64_t fixed_ms, ns_per_byte;       /* the calling thread's CPU time, so load does not count */
    int64_t fixed_bytes, bytes_per_byte; /* the peak of the heap that this thread allocates */
};

typedef void fuzz_target(const uint8_t *data, size_t size);

static _Thread_local int64_t fuzz_heap_bytes, fuzz_heap_peak;

static inline void fuzz_on_malloc(const volatile void *block, size_t bytes) {
    (void)block;
    fuzz_heap_bytes += (int64_t)bytes;
    if (fuzz_heap_bytes > fuzz_heap_peak) fuzz_heap_peak = fuzz_heap_bytes;
}

static inline void fuzz_on_free(const volatile void *block) {
    if (__sanitizer_get_ownership(block))
        fuzz_heap_bytes -= (int64_t)__sanitizer_get_allocated_size(block);
}

static inline int64_t fuzz_cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Finds the next piece from *at on, and moves *at past it. Returns its opening mark, or NULL. */
static inline const uint8_t *fuzz_next_piece(const uint8_t **at, const uint8_t *end) {
    const uint8_t *open = memchr(*at, FUZZ_OPEN, (size_t)(end - *at));
    const uint8_t *close = open ? memchr(open, FUZZ_CLOSE, (size_t)(end - open)) : NULL;
    if (close) *at = close + 1;
    return close ? open : NULL;
}

/* The input with its pieces repeated, to be freed; NULL if it has none. */
static inline char *fuzz_expand(const uint8_t *data, size_t *size) {
    const uint8_t *end = data + *size;
    size_t pieces = 0;
    for (const uint8_t *at = data; fuzz_next_piece(&at, end);) pieces++;
    if (pieces == 0) return NULL;
    char *text = malloc(*size + FUZZ_LONG_BYTES);
    REQUIRE(text);
    char *out = text;
    for (const uint8_t *at = data, *open; (open = fuzz_next_piece(&at, end)); data = at) {
        out = mempcpy(out, data, (size_t)(open - data));
        size_t bytes = (size_t)(at - open) - 2;
        for (size_t left = FUZZ_LONG_BYTES / pieces; bytes > 0 && left >= bytes; left -= bytes)
            out = mempcpy(out, open + 1, bytes);
    }
    *size = (size_t)((char *)mempcpy(out, data, (size_t)(end - data)) - text);
    /* An exact fit, so that AddressSanitizer sees a read past the end. */
    return realloc(text, *size + !*size);
}

/* Aborts if the target passes a cap. Time must do so three times running, since a page fault or the
 * sanitizer's housekeeping is charged to whichever input meets it. */
static inline void fuzz_check_caps(fuzz_target *target, const uint8_t *data, size_t size,
                                   struct fuzz_caps caps) {
    int64_t most_ns = caps.fixed_ms * 1000000 + caps.ns_per_byte * (int64_t)size;
    int64_t most_bytes = caps.fixed_bytes + caps.bytes_per_byte * (int64_t)size;
    int64_t ns = INT64_MAX;
    for (int attempt = 0; attempt < 3 && ns > most_ns; attempt++) {
        fuzz_heap_bytes = fuzz_heap_peak = 0;
        int64_t start = fuzz_cpu_ns();
        target(data, size);
        ns = fuzz_cpu_ns() - start;
    }
    if (ns <= most_ns && fuzz_heap_peak <= most_bytes) return;
    fprintf(stderr, "%zu bytes took %jd ms (cap %jd) and %jd KiB (cap %jd)\n", size,
            (intmax_t)ns / 1000000, (intmax_t)most_ns / 1000000, (intmax_t)fuzz_heap_peak >> 10,
            (intmax_t)most_bytes >> 10);
    abort();
}

/* Runs the target on an input, expanded, and within the caps. It may run the target again. */
static inline int fuzz_within_caps(fuzz_target *target, const uint8_t *data, size_t size,
                                   struct fuzz_caps caps) {
    static bool is_hooked;
    static int64_t long_ns;
    if (!is_hooked)
        REQUIRE(__sanitizer_install_malloc_and_free_hooks(fuzz_on_malloc, fuzz_on_free));
    is_hooked = true;
    int64_t start = fuzz_cpu_ns();
    bool has_time =
        long_ns < FUZZ_LONG_START_MS * INT64_C(1000000) + start / 100 * FUZZ_LONG_PERCENT;
    char *text = has_time ? fuzz_expand(data, &size) : NULL;
    fuzz_check_caps(target, text ? (const uint8_t *)text : data, size, caps);
    if (text) long_ns += fuzz_cpu_ns() - start;
    free(text);
    return 0;
}

#endif
