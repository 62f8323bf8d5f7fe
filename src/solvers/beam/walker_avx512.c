/* The walker for AVX-512. */
#include "solvers/beam/walker.h"

#ifdef CPU_X86
#define LANES 16
#define WALKER walker_avx512
#include "solvers/beam/walker_loop.h"
#endif
