/* Which vector kernels this process runs. Each kernel has a portable twin. */
#ifndef TAQUIN_RUNTIME_CPU_H
#define TAQUIN_RUNTIME_CPU_H

/* Each level includes those before it. CPU_SIMD128 is SSE4, NEON or the SIMD of WebAssembly. */
enum cpu_level { CPU_PORTABLE, CPU_SIMD128, CPU_AVX2, CPU_AVX512, CPU_LEVEL_COUNT };

#if defined(__x86_64__)
#define CPU_X86 1
#define CPU_TARGET_SIMD128 __attribute__((target("ssse3,sse4.1")))
#define CPU_TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#define CPU_TARGET_AVX512                                                                          \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx2,fma,bmi,bmi2,popcnt,lzcnt")))
#elif defined(__aarch64__) || defined(__wasm_simd128__)
#define CPU_TARGET_SIMD128
#endif

/* For a kernel's parts, which must be compiled anew inside each twin. */
#define INLINE static inline __attribute__((always_inline))

/* The initialiser of an array by level. It names the twins `name`_portable and so on; NULL stands
 * for those that this architecture lacks. */
#if defined(CPU_X86)
#define CPU_TWINS(name)                                                                            \
    { &name##_portable, &name##_simd128, &name##_avx2, &name##_avx512 }
#elif defined(CPU_TARGET_SIMD128)
#define CPU_TWINS(name)                                                                            \
    { &name##_portable, &name##_simd128 }
#else
#define CPU_TWINS(name)                                                                            \
    { &name##_portable }
#endif

/* The highest level whose every feature is present, and that TAQUIN_CPU allows. The first call
 * reads the variable, and ignores a bad value. Cheap. */
enum cpu_level cpu_best_level(void);

#endif
