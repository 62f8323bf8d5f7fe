/* Which vector kernels this process runs. Each kernel has a portable twin. */
#ifndef TAQUIN_RUNTIME_CPU_H
#define TAQUIN_RUNTIME_CPU_H

/* Each level includes those before it. */
enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 };

#if defined(__x86_64__)
#define CPU_X86 1
#define CPU_TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#define CPU_TARGET_AVX512                                                                          \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#endif

/* For a kernel's parts, which must be compiled anew inside each twin. */
#define INLINE static inline __attribute__((always_inline))

/* The highest level whose every feature is present, and that TAQUIN_CPU allows. The first call
 * reads the variable, and ignores a bad value. Cheap. */
enum cpu_level cpu_best_level(void);

#endif
