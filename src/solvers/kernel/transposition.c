#include "solvers/kernel/transposition.h"

#include "runtime/pages.h"

void transpositions_forget(struct transpositions *transpositions, struct budget *budget) {
    pages_free((void *)transpositions->entries, transpositions->loan.bytes);
    budget_repay(budget, &transpositions->loan);
    *transpositions = (struct transpositions){0};
}

void transpositions_grow(struct transpositions *transpositions, uint64_t wanted,
                         struct budget *budget) {
    const size_t entry_bytes = sizeof *transpositions->entries;
    size_t count = TRANSPOSITIONS_MIN_ENTRIES;
    while (count < wanted && 4 * count * entry_bytes <= budget->limits.max_memory_bytes) count *= 2;
    if (count <= transpositions->count) return;
    size_t least = transpositions->count ? transpositions->count + 1 : TRANSPOSITIONS_MIN_ENTRIES;
    struct loan loan = {0};
    while (count >= least && !budget_borrow(budget, count * entry_bytes, &loan)) count /= 2;
    if (count < least) return;
    transpositions_forget(transpositions, budget);
    *transpositions = (struct transpositions){pages_allocate(loan.bytes), count, loan};
    if (!transpositions->entries) transpositions_forget(transpositions, budget);
}
