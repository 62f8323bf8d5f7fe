/* The kernel in plain C, one node at a time. */
#define LANES 1
#define KERNEL kernel_portable
#include "solvers/kernel/loop.h"
