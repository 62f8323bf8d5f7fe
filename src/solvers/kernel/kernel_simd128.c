/* The kernel for SSE4, NEON or WebAssembly, with 4 nodes in a vector. */
#include "solvers/kernel/kernel.h"

#ifdef CPU_TARGET_SIMD128
#define LANES 4
#define KERNEL kernel_simd128
#include "solvers/kernel/loop.h"
#endif
