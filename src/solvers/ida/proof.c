#include "solvers/ida/proof.h"

/* The least length from `least` on that a solution can have. In the single-tile metric, that has
 * the parity of the blank's distance from its home, if it has one. */
static int64_t possible_length(const struct instance *instance, int64_t least) {
    const struct board *board = instance->board;
    if (!instance_has_parity(instance)) return least;
    return least + (least + board_cell_distance(board, board->blank, board->goal_blank)) % 2;
}

/* Takes over what the search has shown. True if that is new. */
static bool raise_lower_bound(struct proof *proof) {
    int64_t shown = possible_length(&proof->instance, proof->search->lower_bound);
    if (shown <= proof->lower_bound) return false;
    proof->lower_bound = shown;
    return true;
}

void proof_open(struct proof *proof, const struct instance *instance, search_maker *make) {
    *proof = (struct proof){.state = PROOF_FOUND, .instance = *instance};
    if (board_is_solved(instance->board)) return;
    proof->lower_bound = possible_length(instance, instance->min_length);
    proof->search = make(&proof->instance);
    proof->state = proof->search ? PROOF_OPEN : PROOF_OUT_OF_MEMORY;
    if (proof->search) raise_lower_bound(proof);
}

void proof_step(struct proof *proof, int64_t max_length) {
    const struct instance *instance = &proof->instance;
    struct bounded_search *search = proof->search;
    while (proof_has_work(proof, max_length)) {
        if (proof->lower_bound > search->max_bound) {
            proof->state = PROOF_TOO_DEEP;
            return;
        }
        int64_t bound = search->needs_every_bound ? possible_length(instance, search->lower_bound)
                                                  : proof->lower_bound;
        enum outcome outcome = search->run(search, bound, &proof->solution);
        if (outcome == OUTCOME_FOUND) proof->state = PROOF_FOUND;
        if (outcome == OUTCOME_OUT_OF_MEMORY) proof->state = PROOF_OUT_OF_MEMORY;
        if (outcome == OUTCOME_REFUTED && search->lower_bound <= bound)
            search->lower_bound = bound + 1;
        if (proof->state != PROOF_OPEN) return;
        if (raise_lower_bound(proof)) instance_report(instance, proof->lower_bound);
        if (outcome == OUTCOME_PAUSED) return;
    }
}

void proof_skip_to(struct proof *proof, int64_t bound) {
    bound = possible_length(&proof->instance, bound);
    if (proof->state == PROOF_OPEN && bound > proof->lower_bound) proof->lower_bound = bound;
}

void proof_close(struct proof *proof) {
    if (proof->search) proof->search->release(proof->search);
    path_free(&proof->solution);
}

bool proof_answer(const struct instance *instance, search_maker *make, struct answer *answer) {
    struct proof proof;
    proof_open(&proof, instance, make);
    proof_step(&proof, instance->max_length);
    answer->lower_bound = proof.lower_bound;
    answer->found = proof.state == PROOF_FOUND;
    if (answer->found) path_swap(&answer->path, &proof.solution);
    proof_close(&proof);
    return proof.state != PROOF_OUT_OF_MEMORY;
}
