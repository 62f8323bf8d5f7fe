#include "solvers/ida/transposition.h"

#include "runtime/pages.h"

void transpositions_forget(struct transpositions *transpositions, struct budget *budget) {
    size_t bytes = transpositions->count * sizeof *transpositions->entries;
    pages_free((void *)transpositions->entries, bytes);
    budget_return_memory(budget, bytes);
    *transpositions = (struct transpositions){0};
}

void transpositions_grow(struct transpositions *transpositions, uint64_t wanted,
                         struct budget *budget) {
    size_t count = TRANSPOSITIONS_MIN_ENTRIES;
    while (count < wanted &&
           4 * count * sizeof *transpositions->entries <= budget->limits.max_memory_bytes)
        count *= 2;
    while (count > transpositions->count &&
           !budget_borrow_memory(budget, count * sizeof *transpositions->entries))
        count /= 2;
    if (count <= transpositions->count) return;
    transpositions_forget(transpositions, budget);
    *transpositions =
        (struct transpositions){pages_allocate(count * sizeof *transpositions->entries), count};
    if (!transpositions->entries) transpositions_forget(transpositions, budget);
}
