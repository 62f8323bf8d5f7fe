/* Several proofs in one run of the kernel. The iterations of an easy board are too narrow to hide
 * the wait for the table, but one board's reads can arrive while the others compute.
 *
 * A proof whose instance has `shares_kernel` pauses wherever it would run the kernel. It is then
 * run from here, and finds the same solution as it would alone. */
#ifndef TAQUIN_SOLVERS_IDA_TOGETHER_H
#define TAQUIN_SOLVERS_IDA_TOGETHER_H

#include "solvers/ida/proof.h"

enum { MAX_TOGETHER = 3 };

struct batch;

/* Working memory for together_run. Release it with free. NULL when out of memory. */
struct batch *together_new_batches(void);

/* Steps the proof up to the point where it needs the kernel. False if it does not get there: it is
 * over, its budget is spent, or its search is of another kind. */
bool together_prepare(struct proof *proof);

/* Runs the kernel for some microseconds: for the first of these prepared proofs, and for all others
 * that use the same form of it. Their budgets count the nodes. */
void together_run(struct proof *const *proofs, size_t count, struct batch *batches);

#endif
