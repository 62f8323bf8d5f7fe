/* The kernel with 8 nodes to a vector. */
#include "solvers/ida/kernel.h"

#ifdef CPU_X86
#define LANES 8
#include "solvers/ida/kernel_loop.h"

LANES_TARGET enum worker_state kernel_run_avx2(const struct kernel *kernel, struct worker *worker,
                                               uint64_t *nodes) {
    return run_any_shape(kernel, worker, nodes);
}
#endif
