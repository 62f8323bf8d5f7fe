/* The walker in portable C. */
#include "solvers/beam/walker.h"

#define LANES 1
#define WALKER walker_portable
#include "solvers/beam/walker_loop.h"
