#include "runtime/cpu.h"

#include "core/error.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {
    [CPU_PORTABLE] = "portable", [CPU_AVX2] = "avx2", [CPU_AVX512] = "avx512"};

static enum cpu_level processor_level(void) {
#ifdef CPU_X86
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return CPU_PORTABLE;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                   __builtin_cpu_supports("avx512dq")
               ? CPU_AVX512
               : CPU_AVX2;
#else
    return CPU_PORTABLE;
#endif
}

/* The highest level that a value of TAQUIN_CPU allows, or -1 if it names none. */
static int cap_named(const char *name) {
    if (!name || !*name) return CPU_AVX512;
    for (int level = CPU_PORTABLE; level <= CPU_AVX512; level++)
        if (strcmp(name, NAMES[level]) == 0) return level;
    return -1;
}

enum cpu_level cpu_best_level(void) {
    /* Threads that race to fill it all store the same value. */
    static atomic_int known = -1;
    int level = atomic_load_explicit(&known, memory_order_relaxed);
    if (level < 0) {
        int cap = cap_named(getenv("TAQUIN_CPU"));
        level = (int)processor_level();
        if (cap >= 0 && cap < level) level = cap;
        atomic_store_explicit(&known, level, memory_order_relaxed);
    }
    return (enum cpu_level)level;
}

const char *taquin_cpu_level(void) {
    return NAMES[cpu_best_level()];
}

bool taquin_cpu_check(taquin_error *error) {
    const char *name = getenv("TAQUIN_CPU");
    return cap_named(name) >= 0 ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, NULL,
                     "TAQUIN_CPU must be portable, avx2 or avx512, not '%.60s'", name);
}
