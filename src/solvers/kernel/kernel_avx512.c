/* The kernel for AVX-512, with 16 nodes in a vector. */
#include "solvers/kernel/kernel.h"

#ifdef CPU_X86
#define LANES 16
#define KERNEL kernel_avx512
#include "solvers/kernel/loop.h"
#endif
