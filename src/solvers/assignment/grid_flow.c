/* The primal-dual method. Each phase finds the shortest paths from all unused holders, and then
 * sends one unit to as many homes as it can along them.
 *
 * An edge costs 1 to cross, or -1 against a flow that it carries. Invariant: with the cells'
 * potentials added, every edge costs 0, 1 or 2, and unused holders have the potential 0. So no
 * cycle is negative, and the flow is the cheapest that fills the homes which it fills. */
#include "solvers/assignment/grid_flow.h"

#include <stdlib.h>

enum { BUCKETS = 3, WALL = -1, UNSETTLED = INT32_MAX };

struct node {
    int32_t potential, distance;
    int32_t order;             /* in which this phase settled it; or WALL, or UNSETTLED */
    int32_t flows[STEP_COUNT]; /* out along each step; the neighbour holds the negative */
    int8_t supply;             /* 1 on an unused holder, -1 on an empty home */
    uint8_t tried;             /* the steps that have led to no holder in this phase */
};

struct network {
    struct node *nodes; /* the board with a wall all round */
    int count, offsets[STEP_COUNT];
    int32_t *buckets[BUCKETS]; /* Dial's queues, by distance modulo their number */
    int32_t *stack;
};

static int node_of(const struct board *board, int cell) {
    return (cell / board->width + 1) * (board->width + 2) + cell % board->width + 1;
}

static int cell_of(const struct board *board, int node) {
    return (node / (board->width + 2) - 1) * board->width + node % (board->width + 2) - 1;
}

static int reduced_cost(const struct node *from, const struct node *to, int step) {
    return (from->flows[step] < 0 ? -1 : 1) + from->potential - to->potential;
}

/* Dial's algorithm. It leaves every shortest path with a reduced cost of 0. */
static void raise_potentials(struct network *network) {
    struct node *nodes = network->nodes;
    int ends[BUCKETS] = {0};
    for (int at = 0; at < network->count; at++) {
        if (nodes[at].order == WALL) continue;
        nodes[at].order = UNSETTLED;
        nodes[at].tried = 0;
        nodes[at].distance = nodes[at].supply > 0 ? 0 : INT32_MAX;
        if (nodes[at].supply > 0) network->buckets[0][ends[0]++] = at;
    }
    int32_t settled = 0;
    for (int32_t distance = 0; ends[0] + ends[1] + ends[2] > 0; ends[distance++ % BUCKETS] = 0)
        for (int i = 0; i < ends[distance % BUCKETS]; i++) {
            int at = network->buckets[distance % BUCKETS][i];
            if (nodes[at].order != UNSETTLED) continue;
            nodes[at].order = settled++;
            for (int step = 0; step < STEP_COUNT; step++) {
                int next = at + network->offsets[step];
                if (nodes[next].order != UNSETTLED) continue;
                int32_t through = distance + reduced_cost(&nodes[at], &nodes[next], step);
                if (through >= nodes[next].distance) continue;
                nodes[next].distance = through;
                network->buckets[through % BUCKETS][ends[through % BUCKETS]++] = next;
            }
        }
    for (int at = 0; at < network->count; at++) nodes[at].potential += nodes[at].distance;
}

static void send(struct network *network, int from, int step, int units) {
    network->nodes[from].flows[step] += units;
    network->nodes[from + network->offsets[step]].flows[step_opposite(step)] -= units;
}

/* Looks for an unused holder, depth first and backwards from a home, over edges that cost nothing.
 * It only goes to nodes that were settled earlier, and so never in a circle. */
static bool fill_home(struct network *network, int home) {
    struct node *nodes = network->nodes;
    int top = 0;
    network->stack[0] = home;
    while (top >= 0 && nodes[network->stack[top]].supply <= 0) {
        struct node *node = &nodes[network->stack[top]];
        if (node->tried == STEP_COUNT) {
            top--;
            continue;
        }
        struct node *before = node + network->offsets[node->tried];
        if (before->order != WALL && before->order < node->order && before->tried < STEP_COUNT &&
            reduced_cost(before, node, step_opposite(node->tried)) == 0)
            network->stack[++top] = (int32_t)(before - nodes);
        else
            node->tried++;
    }
    if (top < 0) return false;
    nodes[network->stack[top]].supply = nodes[home].supply = 0;
    while (top-- > 0) send(network, network->stack[top], nodes[network->stack[top]].tried, -1);
    return true;
}

/* Follows the flow from each used holder to a home. A cheapest flow has no cycle. */
static void decompose(const struct matching *matching, const struct group *group,
                      struct network *network) {
    struct node *nodes = network->nodes;
    for (int i = 0; i < group->home_count; i++)
        nodes[node_of(matching->board, group->homes[i])].supply = -1;
    for (int i = 0; i < group->holder_count; i++) {
        int at = node_of(matching->board, group->holders[i]);
        if (nodes[at].supply > 0) continue;
        while (nodes[at].supply >= 0) {
            int step = 0;
            while (step < STEP_COUNT - 1 && nodes[at].flows[step] <= 0) step++;
            send(network, at, step, -1);
            at += network->offsets[step];
        }
        nodes[at].supply = 0;
        matching->targets[group->holders[i]] = (uint16_t)cell_of(matching->board, at);
    }
}

static enum match_outcome run(const struct matching *matching, const struct group *group,
                              struct network *network) {
    const struct board *board = matching->board;
    struct node *nodes = network->nodes;
    for (int at = 0; at < network->count; at++) nodes[at].order = WALL;
    for (int cell = 0; cell < board_cells(board); cell++) nodes[node_of(board, cell)].order = 0;
    for (int i = 0; i < group->holder_count; i++)
        nodes[node_of(board, group->holders[i])].supply = 1;
    for (int i = 0; i < group->home_count; i++) nodes[node_of(board, group->homes[i])].supply = -1;
    for (int empty = group->home_count; empty > 0;) {
        if (matching->budget && budget_poll(matching->budget, 0)) return MATCH_STOPPED;
        raise_potentials(network);
        for (int at = 0; at < network->count; at++)
            empty -= nodes[at].supply < 0 && fill_home(network, at);
    }
    decompose(matching, group, network);
    return MATCH_DONE;
}

enum match_outcome grid_flow_match(const struct matching *matching, const struct group *group) {
    const struct board *board = matching->board;
    struct network network = {.count = (board->width + 2) * (board->height + 2)};
    size_t count = (size_t)network.count;
    network.nodes = calloc(count, sizeof *network.nodes);
    network.stack = calloc(count, (1 + BUCKETS) * sizeof *network.stack);
    enum match_outcome outcome = MATCH_OUT_OF_MEMORY;
    if (network.nodes && network.stack) {
        for (size_t i = 0; i < BUCKETS; i++) network.buckets[i] = network.stack + (i + 1) * count;
        for (int step = 0; step < STEP_COUNT; step++)
            network.offsets[step] = step_offset(step, board->width + 2);
        outcome = run(matching, group, &network);
    }
    free(network.nodes);
    free(network.stack);
    return outcome;
}
