#include "solvers/ida/together.h"

#include "solvers/kernel/kernel.h"

#include <stdlib.h>

enum { NODES_PER_RUN = 4096 };

struct batch *together_new_batches(void) {
    return aligned_alloc(_Alignof(struct batch), MAX_TOGETHER * sizeof(struct batch));
}

bool together_prepare(struct proof *proof) {
    proof_step(proof, proof->instance.max_length);
    if (!proof_has_work(proof, proof->instance.max_length)) return false;
    const struct iteration *iteration = proof->search->iteration;
    return budget_left_ns(proof->instance.budget) > 0 && iteration && iteration->engine &&
           iteration->engine->kernel_worker && iteration_outcome(iteration) == OUTCOME_PAUSED;
}

static bool have_one_form(const struct kernel *first, const struct kernel *second) {
    return first->shape.patterns == second->shape.patterns && first->views == second->views;
}

void together_run(struct proof *const *proofs, size_t count, struct batch *batches) {
    struct iteration *iterations[MAX_TOGETHER];
    struct worker *workers[MAX_TOGETHER];
    uint32_t running = 0;
    for (size_t i = 0; i < count; i++) {
        iterations[running] = proofs[i]->search->iteration;
        workers[running] = iterations[running]->engine->kernel_worker;
        running += have_one_form(workers[running]->kernel, workers[0]->kernel);
    }
    kernel_at_level(cpu_best_level())(workers, batches, running, NODES_PER_RUN);
    for (uint32_t i = 0; i < running; i++) {
        iterations[i]->nodes += workers[i]->nodes;
        iterations[i]->states[0] = workers[i]->state;
        budget_poll(iterations[i]->budget, workers[i]->nodes);
    }
}
