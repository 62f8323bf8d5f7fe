#include "runtime/cpu.h"

#include "core/error.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char *const NAMES[] = {[CPU_PORTABLE] = "portable",
                                    [CPU_SIMD128] = "simd128",
                                    [CPU_AVX2] = "avx2",
                                    [CPU_AVX512] = "avx512"};

#ifdef CPU_X86
#include <cpuid.h>

/* The registers that the operating system saves, as bits of XCR0. */
enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };

struct cpuid_leaf {
    unsigned eax, ebx, ecx, edx;
};

/* All zeros if the processor lacks the leaf. */
static struct cpuid_leaf read_leaf(unsigned number) {
    struct cpuid_leaf leaf = {0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

/* It checks every feature that the targets in cpu.h name or imply. GCC's __builtin_cpu_supports is
 * no use here: it reports nothing on Hygon and Centaur processors. */
static enum cpu_level processor_level(void) {
    unsigned basic = read_leaf(1).ecx;
    unsigned structured = read_leaf(7).ebx;
    unsigned extended = read_leaf(0x80000001).ecx;
    if (!has_all(basic, bit_SSE3 | bit_SSSE3 | bit_SSE4_1)) return CPU_PORTABLE;
    if (!has_all(basic, bit_SSE4_2 | bit_POPCNT | bit_XSAVE | bit_OSXSAVE | bit_AVX | bit_FMA))
        return CPU_SIMD128;
    unsigned saved = 0;
    __asm__("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    bool has_avx2 = has_all(structured, bit_AVX2 | bit_BMI | bit_BMI2) &&
                    has_all(extended, bit_LZCNT) && has_all(saved, SAVES_AVX);
    if (!has_avx2) return CPU_SIMD128;
    bool has_avx512 = has_all(structured, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ) &&
                      has_all(saved, SAVES_AVX512);
    return has_avx512 ? CPU_AVX512 : CPU_AVX2;
}
#else
static enum cpu_level processor_level(void) {
#ifdef CPU_TARGET_SIMD128
    return CPU_SIMD128;
#else
    return CPU_PORTABLE;
#endif
}
#endif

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
                     "TAQUIN_CPU must be portable, simd128, avx2 or avx512, not '%.60s'", name);
}
