/* Which vector kernels this processor can run. Each kernel has a portable twin. */
#ifndef TAQUIN_CORE_CPU_H
#define TAQUIN_CORE_CPU_H

enum cpu_level { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 };

#if defined(__x86_64__)
#define CPU_X86 1
#define CPU_TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#define CPU_TARGET_AVX512                                                                          \
    __attribute__((target("avx2,fma,bmi,bmi2,popcnt,lzcnt,avx512f,avx512bw,avx512dq,avx512vl,"     \
                          "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq,avx512bitalg")))
#endif

/* The highest level whose every feature is present. Cheap. */
enum cpu_level cpu_best_level(void);

#endif
