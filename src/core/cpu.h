/* Which vector kernels this processor can run. Each kernel has a portable twin. */
#ifndef TAQUIN_CORE_CPU_H
#define TAQUIN_CORE_CPU_H

#include <stdbool.h>

enum cpu_level { CPU_PORTABLE, CPU_AVX2 };

#if defined(__x86_64__)
#define CPU_X86 1
#define CPU_TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#endif

/* For a kernel's parts, which must be compiled anew inside each twin. */
#define INLINE static inline __attribute__((always_inline))

/* The highest level whose every feature is present. Cheap. */
enum cpu_level cpu_best_level(void);
/* Whether the instruction pext is there and takes a few cycles, not hundreds. */
bool cpu_has_fast_pext(void);

#endif
