/* The walker for AVX2. */
#include "solvers/beam/walker.h"

#ifdef CPU_X86
#define LANES 8
#define WALKER WALKER_AVX2
#include "solvers/beam/walker_loop.h"
#endif
