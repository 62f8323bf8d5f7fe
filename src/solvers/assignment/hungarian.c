/* Homes join one at a time. Each takes the cheapest alternating path to a holder that is still
 * free, which Dijkstra's method finds on costs that the holders' prices keep from being negative.
 */
#include "solvers/assignment/hungarian.h"

#include "core/random.h"

#include <stdlib.h>

/* The convex cost of a cell's distance, beside 1 for each unit of its square; and the most noise.
 */
enum { CONVEX_UNIT = 16, NOISE_MASK = 31, NOBODY = -1, STEPS_PER_POLL = 1 << 16 };

struct holder {
    int32_t x, y;
    int32_t price;
    int32_t home; /* the index of the one that it has, or NOBODY */
    /* In one search: the cost of the best path to it, and the holder before it on that path. */
    int32_t cost, previous;
    bool is_settled;
};

static inline int32_t pair_cost(const struct matching *matching, const struct holder *holder, int x,
                                int y) {
    int across = abs(holder->x - x);
    int down = abs(holder->y - y);
    if (!matching->is_convex) return across + down;
    int32_t cost = CONVEX_UNIT * (across + down) + across * across + down * down;
    if (!matching->noise) return cost;
    uint64_t pair = (uint64_t)holder->x << 24 | (uint64_t)(holder->y << 16 | x << 8 | y);
    return cost + (int32_t)(random_mix(matching->noise << 32 | pair) & NOISE_MASK);
}

/* Relaxes the paths through the holder `from`, or those that start at the new home if that is
 * NOBODY. Returns the unsettled holder that is cheapest to reach; among equals a free one. */
static int relax(const struct matching *matching, const struct group *group, struct holder *holders,
                 int from, int new_home) {
    int cell = group->homes[from == NOBODY ? new_home : holders[from].home];
    int x = cell % matching->board->width;
    int y = cell / matching->board->width;
    int32_t base = from == NOBODY ? 0
                                  : holders[from].cost - holders[from].price -
                                        pair_cost(matching, &holders[from], x, y);
    int best = NOBODY;
    int64_t best_rank = INT64_MAX;
    for (int i = 0; i < group->holder_count; i++) {
        struct holder *holder = &holders[i];
        if (from == NOBODY) holder->is_settled = false;
        if (holder->is_settled) continue;
        int32_t cost = base + pair_cost(matching, holder, x, y) + holder->price;
        if (from == NOBODY || cost < holder->cost) {
            holder->cost = cost;
            holder->previous = from;
        }
        int64_t rank = 2 * (int64_t)holder->cost + (holder->home != NOBODY);
        best = rank < best_rank ? i : best;
        best_rank = rank < best_rank ? rank : best_rank;
    }
    return best;
}

/* Returns how many holders it has looked at. */
static size_t add_home(const struct matching *matching, const struct group *group,
                       struct holder *holders, int home) {
    size_t looks = 0;
    int last = NOBODY;
    do {
        last = relax(matching, group, holders, last, home);
        holders[last].is_settled = true;
        looks += (size_t)group->holder_count;
    } while (holders[last].home != NOBODY);
    for (int i = 0; i < group->holder_count; i++)
        if (holders[i].is_settled) holders[i].price += holders[last].cost - holders[i].cost;
    for (; holders[last].previous != NOBODY; last = holders[last].previous)
        holders[last].home = holders[holders[last].previous].home;
    holders[last].home = home;
    return looks;
}

enum match_outcome hungarian_match(const struct matching *matching, const struct group *group) {
    if (group->home_count == 0) return MATCH_DONE;
    if (group->holder_count == 1) {
        matching->targets[group->holders[0]] = group->homes[0];
        return MATCH_DONE;
    }
    struct holder *holders = calloc((size_t)group->holder_count, sizeof *holders);
    if (!holders) return MATCH_OUT_OF_MEMORY;
    for (int i = 0; i < group->holder_count; i++)
        holders[i] = (struct holder){.x = group->holders[i] % matching->board->width,
                                     .y = group->holders[i] / matching->board->width,
                                     .home = NOBODY};
    bool is_stopped = false;
    size_t steps = 0;
    for (int home = 0; home < group->home_count && !is_stopped; home++) {
        steps += add_home(matching, group, holders, home);
        if (steps < STEPS_PER_POLL || !matching->budget) continue;
        is_stopped = budget_poll(matching->budget, 0);
        steps = 0;
    }
    for (int i = 0; i < group->holder_count; i++)
        if (holders[i].home != NOBODY)
            matching->targets[group->holders[i]] = group->homes[holders[i].home];
    free(holders);
    return is_stopped ? MATCH_STOPPED : MATCH_DONE;
}
