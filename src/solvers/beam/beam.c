/* Beam search (Lowerre, 1976): breadth-first search that keeps only the best boards of each layer.
 * The width is chosen anew as it goes, so that the attempt ends at its finish time. When that has
 * passed, the narrowest beam finishes it.
 *
 * In each layer the team's walkers list the leaves' children, the best of those are selected, the
 * tree grows by them, and the steering looks at the best. */
#include "solvers/beam/beam.h"

#include "runtime/pages.h"
#include "solvers/beam/evaluator_setup.h"
#include "solvers/beam/steering.h"

#include <math.h>
#include <stdlib.h>

enum { CACHE_LINE = 64, CHILDREN_PER_POLL = 256 };
/* A layer of so many leaves takes too long to go without a poll of its own. */
enum { LONG_LAYER_LEAVES = 4096 };
/* The cost of a leaf is a mean over about so many polls, or so many leaves if that is more. */
enum { AVERAGED_POLLS = 8, AVERAGED_LEAVES = 1 << 14 };
/* The time kept back for the staged solver: so many times what it should take, with each cell as a
 * few steps of scatter. None is kept if the scatter is this small. */
#define STAGED_TIMES 1.4
enum { STAGED_SCATTER_PER_CELL = 2, SMALL_SCATTER = 800 };

/* By evaluator. */
struct costs {
    size_t min_width;
    double least_leaf_ns; /* on one core, which sizes the memory */
    double usual_leaf_ns; /* the first guess */
    uint64_t child_nodes; /* what a child counts as, so that all nodes take about as long */
};
static const struct costs SQUARES_COSTS = {2, 25, 60, 1};
static const struct costs PAIRS_COSTS = {6, 40, 100, 2};
static const struct costs NETWORK_COSTS = {8, 80, 200, 4};

struct beam {
    const struct beam_request *request;
    struct attempt_limits *limits;
    const struct costs *costs;
    struct evaluator eval;
    struct steering steering;
    struct tree tree;
    struct selection selection;
    struct walker *walkers[TEAM_MAX_WORKERS];
    size_t capacity, width;
    double leaf_ns;
    struct {
        int64_t start_ns;
        size_t children, leaves;
    } unpolled;
};

static const struct walker_kernel *kernel_for(enum cpu_level cpu) {
    static const struct walker_kernel *const KERNELS[CPU_LEVEL_COUNT] = CPU_TWINS(walker);
    return KERNELS[cpu];
}

bool beam_is_out_of_time(const struct attempt_limits *limits, int64_t scatter, int cells) {
    double kept_ns =
        STAGED_TIMES * limits->staged_ns * (double)(scatter + STAGED_SCATTER_PER_CELL * cells);
    return scatter > SMALL_SCATTER + cells / 4 && (double)attempt_left_ns(limits) < kept_ns;
}

/* The width that spends the time left evenly over the moves left. */
static size_t width_for(const struct beam *beam, double leaf_ns, size_t most) {
    double width = (double)attempt_left_ns(beam->limits) / beam->steering.moves_left / leaf_ns;
    width = beam->request->fixed_width ? (double)beam->request->fixed_width
                                       : fmax(width, (double)beam->costs->min_width);
    return (size_t)fmin(width, (double)most);
}

/* Counts the work since the last poll, and sets the width by it. False when the search must end. */
static bool poll(struct beam *beam) {
    uint64_t nodes = beam->unpolled.children * beam->costs->child_nodes + beam->steering.nodes;
    budget_poll(beam->limits->budget, nodes);
    int64_t now_ns = budget_now_ns(beam->limits->budget);
    double leaves = (double)beam->unpolled.leaves;
    /* Layers far narrower than planned say little about the cost of a leaf. */
    if (2 * beam->tree.leaf_count >= beam->width && leaves > 0)
        beam->leaf_ns += ((double)(now_ns - beam->unpolled.start_ns) / leaves - beam->leaf_ns) *
                         fmin(1.0 / AVERAGED_POLLS, leaves / AVERAGED_LEAVES);
    beam->width = width_for(beam, beam->leaf_ns, beam->capacity);
    beam->unpolled.start_ns = now_ns;
    beam->unpolled.children = beam->unpolled.leaves = beam->steering.nodes = 0;
    return (beam->request->fixed_width ||
            !beam_is_out_of_time(beam->limits, beam->steering.survey.scatter,
                                 board_cells(beam->eval.board)));
}

static void expand_chunk(void *context, size_t chunk, int worker) {
    struct beam *beam = context;
    struct child_list *list = &beam->selection.lists[chunk];
    if (chunk > 0 && beam->tree.leaf_count >= LONG_LAYER_LEAVES &&
        budget_poll(beam->limits->budget, 0))
        *list = (struct child_list){list->children, 0, INT32_MAX, INT32_MIN, false};
    else
        beam->steering.kernel->expand(&beam->eval, beam->walkers[worker], &beam->tree, chunk,
                                      &beam->steering.ranking, list);
}

/* False when the search is over. */
static bool add_layer(struct beam *beam) {
    struct tree *tree = &beam->tree;
    size_t chunks = tree_chunks(tree->leaf_count);
    if (chunks == 1)
        expand_chunk(beam, 0, 0);
    else
        team_run(beam->limits->team, chunks, expand_chunk, beam);
    size_t width = beam->width < tree_room(tree) ? beam->width : tree_room(tree);
    bool is_goal = false;
    size_t count = selection_choose(&beam->selection, tree, width, &is_goal);
    size_t children = beam->selection.child_count;
    beam->unpolled.children += children;
    beam->unpolled.leaves += width < children ? width : children;
    if (count == 0) return false;
    beam->limits->out_of_memory |= !tree_grow(tree, count);
    if (beam->request->on_layer) beam->request->on_layer(beam->request->context, tree);
    return !beam->limits->out_of_memory &&
           steering_observe(&beam->steering, tree, beam->width, is_goal) &&
           (beam->unpolled.children < CHILDREN_PER_POLL || poll(beam));
}

/* The most moves from any board but the root. A slide turns, and goes either way from there. */
static int most_moves(const struct evaluator *eval) {
    const struct board *board = eval->board;
    int slides = (board->width > board->height ? board->width : board->height) - 1;
    if (!eval->is_multi || slides < STEP_COUNT) return STEP_COUNT - 1;
    return slides < 2 * MAX_SLIDE ? slides : 2 * MAX_SLIDE;
}

static size_t whole_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t layers_bytes(const struct beam *beam) {
    return whole_lines(tree_bytes(beam->capacity)) +
           selection_bytes(beam->capacity, most_moves(&beam->eval));
}

static struct walker *new_walker(const struct evaluator *eval) {
    return aligned_alloc(CACHE_LINE, whole_lines(walker_bytes(eval)));
}

/* Gives the rest of the team their walkers, if there can be work for them. */
static bool add_walkers(struct beam *beam) {
    for (int i = 1; i < beam->limits->team->size && beam->capacity > CHUNK_LEAVES; i++) {
        beam->walkers[i] = new_walker(&beam->eval);
        if (!beam->walkers[i]) return false;
        beam->steering.kernel->start(&beam->eval, beam->walkers[i]);
    }
    return true;
}

static void run(struct beam *beam, struct beam_node root, struct path *path) {
    struct attempt_limits *limits = beam->limits;
    beam->capacity =
        width_for(beam, beam->costs->least_leaf_ns / limits->team->size, TREE_MAX_LEAVES);
    while (beam->capacity > beam->costs->min_width &&
           layers_bytes(beam) > limits->budget->limits.max_memory_bytes)
        beam->capacity -= beam->capacity / 32 + 1;
    /* The narrowest beam is so small that it runs without a loan. */
    struct loan loan = {0};
    while (beam->capacity > beam->costs->min_width &&
           !budget_borrow(limits->budget, layers_bytes(beam), &loan))
        beam->capacity -= (beam->capacity - beam->costs->min_width + 1) / 2;
    size_t bytes = layers_bytes(beam);
    char *memory = pages_allocate(bytes);
    if (memory && add_walkers(beam)) {
        tree_start(&beam->tree, memory, beam->capacity, root);
        selection_start(&beam->selection, memory + whole_lines(tree_bytes(beam->capacity)),
                        beam->capacity, most_moves(&beam->eval));
        beam->steering.ranking.noise = limits->noise;
        beam->steering.ranking.noise_mask =
            limits->noise ? NNUE_SCALE / 2 - 1 : 0; /* half a move */
        beam->leaf_ns = beam->costs->usual_leaf_ns;
        bool goes_on = poll(beam);
        while (goes_on) goes_on = add_layer(beam);
        poll(beam);
        steering_write_best(&beam->steering, &beam->tree, path);
    } else {
        limits->out_of_memory = true;
    }
    pages_free(memory, bytes);
    budget_repay(limits->budget, &loan);
}

void beam_search(const struct beam_request *request, struct path *path) {
    struct beam beam = {.request = request, .limits = request->limits};
    struct beam_node root = {0};
    if (evaluator_init(&beam.eval, request->board, request->scoring, beam.limits->metric))
        beam.walkers[0] = new_walker(&beam.eval);
    beam.costs = beam.eval.scoring.nnue.side
                     ? &NETWORK_COSTS
                     : (request->scoring.pairs ? &PAIRS_COSTS : &SQUARES_COSTS);
    if (!beam.walkers[0] || !steering_start(&beam.steering, &beam.eval, kernel_for(request->cpu),
                                            beam.walkers[0], &root))
        beam.limits->out_of_memory = true;
    else
        run(&beam, root, path);
    for (int i = 0; i < TEAM_MAX_WORKERS; i++) free(beam.walkers[i]);
    path_free(&beam.tree.route);
    steering_free(&beam.steering);
    evaluator_free(&beam.eval);
}

void beam_run(const struct board *board, struct scoring scoring, struct attempt_limits *limits,
              struct path *path) {
    struct beam_request request = {
        .board = board, .scoring = scoring, .limits = limits, .cpu = cpu_best_level()};
    beam_search(&request, path);
    limits->out_of_memory |= path->out_of_memory;
}
