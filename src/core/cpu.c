#include "core/cpu.h"

enum cpu_level cpu_best_level(void) {
#ifdef CPU_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return CPU_AVX2;
#endif
    return CPU_PORTABLE;
}

bool cpu_has_fast_pext(void) {
#ifdef CPU_X86
    return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
           !__builtin_cpu_is("amdfam17h");
#else
    return false;
#endif
}
