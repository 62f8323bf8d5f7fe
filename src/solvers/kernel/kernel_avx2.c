/* The kernel for AVX2, with 8 nodes in a vector. */
#include "solvers/kernel/kernel.h"

#ifdef CPU_X86
#define LANES 8
#define KERNEL kernel_avx2
#include "solvers/kernel/loop.h"
#endif
