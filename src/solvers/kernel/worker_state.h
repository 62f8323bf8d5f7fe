/* Where one thread's part of an iteration of IDA* stands. */
#ifndef TAQUIN_SOLVERS_KERNEL_WORKER_STATE_H
#define TAQUIN_SOLVERS_KERNEL_WORKER_STATE_H

enum worker_state {
    WORKER_DRY, /* it has no open node left */
    WORKER_WORKING,
    WORKER_FOUND,
    WORKER_OUT_OF_MEMORY
};

#endif
