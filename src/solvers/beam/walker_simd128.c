/* The walker for SSE4, NEON and WebAssembly. */
#include "solvers/beam/walker.h"

#ifdef CPU_TARGET_SIMD128
#define LANES 4
#define WALKER walker_simd128
#include "solvers/beam/walker_loop.h"
#endif
