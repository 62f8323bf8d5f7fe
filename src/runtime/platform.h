/* What differs between Linux and WebAssembly, apart from the vector kernels and pages.c. */
#ifndef TAQUIN_RUNTIME_PLATFORM_H
#define TAQUIN_RUNTIME_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#ifndef __wasm__

/* Whether tables can be stored. Without files, each process builds the tables that it uses. */
#define PLATFORM_HAS_FILES 1

#define PLATFORM_DATA_BEGIN(name) ".pushsection .rodata\n"
#define PLATFORM_DATA_END(name) ".popsection"

#else

#define PLATFORM_HAS_FILES 0

/* In WebAssembly, each piece of data has a section of its own, and must state its size. */
#define PLATFORM_DATA_BEGIN(name) ".section .rodata." name ",\"\",@\n"
#define PLATFORM_DATA_END(name) ".size " name ", . - " name "\n.text"

#include <pthread.h>

/* Emscripten's C library lacks these functions of glibc, and reallocarray. platform.c supplies
 * them. */
void qsort_r(void *items, size_t count, size_t item_bytes,
             int (*compare)(const void *, const void *, void *), void *context);
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *lock, clockid_t clock,
                           const struct timespec *wake);

#endif

/* Declares `name` as an array of int16_t, aligned to 64 bytes, that holds a file. The path is from
 * the top of the source tree, where the compiler runs. */
#define PLATFORM_EMBED_SHORTS(name, path)                                                          \
    __asm__(PLATFORM_DATA_BEGIN(#name) ".balign 64\n" #name ":\n.incbin \"" path                   \
                                       "\"\n" PLATFORM_DATA_END(#name));                           \
    extern const int16_t name[] __attribute__((visibility("hidden")))

#endif
