/* The walker for AVX2. */
#include "solvers/beam/walker.h"

#ifdef CPU_X86
#define LANES 8
#define WALKER walker_avx2
#include "solvers/beam/walker_loop.h"
#endif
