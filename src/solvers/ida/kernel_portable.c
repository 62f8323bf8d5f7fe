/* The kernel in portable C. */
#define LANES 1
#include "solvers/ida/kernel_loop.h"

enum worker_state kernel_run_portable(const struct kernel *kernel, struct worker *worker,
                                      uint64_t *nodes) {
    return run_any_shape(kernel, worker, nodes);
}
