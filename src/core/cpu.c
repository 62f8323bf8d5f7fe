#include "core/cpu.h"

#include <stdbool.h>

enum cpu_level cpu_best_level(void) {
#ifdef CPU_X86
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
                  __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni") &&
                  __builtin_cpu_supports("avx512vpopcntdq") &&
                  __builtin_cpu_supports("avx512bitalg");
    if (avx2) return avx512 ? CPU_AVX512 : CPU_AVX2;
#endif
    return CPU_PORTABLE;
}
