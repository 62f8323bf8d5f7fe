/* The walker in portable C. */
#include "solvers/beam/walker.h"

#define LANES 1
#define WALKER WALKER_PORTABLE
#include "solvers/beam/walker_loop.h"
