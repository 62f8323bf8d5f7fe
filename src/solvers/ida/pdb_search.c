#include "solvers/ida/pdb_search.h"

#include "solvers/ida/manhattan.h"
#include "solvers/ida/views.h"

#include <stdlib.h>
#include <string.h>

/* The transposition table slows a small search, so it starts once an iteration is this large. */
enum { TRANSPOSITIONS_FROM_NODES = 300000, TRANSPOSITIONS_ENTRIES_PER_NODE = 2 };
/* At first it records only the one board in eight that has some slack, and so much below it. If one
 * look in ten finds a repeat, every board repays the read. */
enum { TRANSPOSITIONS_FIRST_SLACK = 4, TRANSPOSITIONS_FIRST_SHARE = 8, LOOKS_PER_REPEAT = 10 };
/* Up to here a board fits two words, four bits a cell. */
enum { PACKED_MAX_CELLS = 16 };
/* After a larger iteration, the few nodes that can wait no longer change the order of the next, and
 * its last moves are no part of its time. Its stacks then need a loan, or else a narrow batch. */
enum { LARGE_FROM_NODES = 100000, WORKER_BYTES = 1 << 20 };
/* In the single-tile metric a node is near the goal if h is at most this, and at most two fifths of
 * the bound. */
enum { NEAR_H = 21 };
enum { SIDEWAYS = 1 << TAQUIN_EAST | 1 << TAQUIN_WEST };

/* The engine must come first, and the workers are aligned to cache lines. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
struct pdb_search {
    struct engine engine;
    struct kernel kernel;
    struct views views;
    uint32_t used[MAX_VIEWS]; /* the indexes of those that the kernel has */
    uint32_t root[MAX_FIELDS], root_h;
    uint32_t root_state; /* a state word of the automaton, with the first steps that are tried */
    struct board board;  /* the one that is explored */
    uint16_t tiles[PDB_MAX_CELLS];
    bool backwards;
    bool is_subtree; /* of a large search, however small it is itself */
    int worker_count;
    kernel_function *run;
    struct budget *budget;
    struct loan loans[MAX_WORKERS]; /* for the workers' stacks */
    struct worker workers[MAX_WORKERS];
};

static void describe_board(struct kernel *kernel, const struct board *board) {
    int cells = board_cells(board);
    kernel->width = (uint32_t)board->width;
    kernel->height = (uint32_t)board->height;
    kernel->all_cells = (1U << cells) - 1;
    for (int row = 0; row < board->height; row++)
        kernel->row_steps[row] =
            (uint32_t)((row > 0) << TAQUIN_NORTH | (row + 1 < board->height) << TAQUIN_SOUTH);
    for (int column = 0; column < board->width; column++)
        kernel->column_steps[column] =
            (uint32_t)((column > 0) << TAQUIN_WEST | (column + 1 < board->width) << TAQUIN_EAST);
    for (int cell = 0; cell < cells && cells <= PACKED_MAX_CELLS; cell++)
        kernel->goal[cell / 8] |= (uint32_t)(cell ^ board->goal_blank) << 4 * (cell % 8);
}

/* Tells the kernel of its views, and writes the root's fields but for its head and state. The view
 * with the highest h comes first. */
static void describe_root(struct pdb_search *pdb_search) {
    struct kernel *kernel = &pdb_search->kernel;
    const struct board *board = &pdb_search->board;
    const struct view *views = pdb_search->views.list;
    const uint32_t *used = pdb_search->used;
    uint32_t highest = 0;
    for (uint32_t number = 1; number < kernel->views; number++)
        if (views[used[number]].h > views[used[highest]].h) highest = number;
    uint32_t *fields = pdb_search->root + FIELD_VIEWS;
    for (uint32_t i = 0; i < kernel->views; i++, fields += view_fields(kernel->shape.patterns)) {
        uint32_t number = (highest + i) % kernel->views;
        views_install(&pdb_search->views, used[number], number, board, kernel, fields);
    }
    pdb_search->root_h = views[used[highest]].h;
    if (kernel->shape.metric == TAQUIN_METRIC_SINGLE) return;
    memset(fields, 0, BOARD_WORDS * sizeof *fields);
    for (int cell = 0; cell < board_cells(board); cell++)
        fields[cell / 8] |= (uint32_t)(board->tiles[cell] ^ board->goal_blank) << 4 * (cell % 8);
}

/* Pushes the root as if it had been reached by `last_step`, if it may go on with one of `steps`. */
static void push_root(struct pdb_search *pdb_search, uint32_t last_step, uint32_t steps) {
    const struct kernel *kernel = &pdb_search->kernel;
    struct point blank = point_of(&pdb_search->board, pdb_search->board.blank);
    uint32_t row = blank.along[AXIS_DOWN];
    uint32_t column = blank.along[AXIS_ACROSS];
    uint32_t *root = pdb_search->root;
    root[FIELD_HEAD] = column | row << HEAD_ROW_SHIFT | last_step << HEAD_STEP_SHIFT |
                       (pdb_search->root_h == kernel->bound ? HEAD_TIGHT : 0);
    steps &= kernel->row_steps[row] | kernel->column_steps[column];
    root[FIELD_STATE] = pdb_search->root_state & (steps | ~(uint32_t)AUTOMATON_ANY_STEP);
    if (!(root[FIELD_STATE] & AUTOMATON_ANY_STEP)) return;
    struct node_stack *stack = &pdb_search->workers[0].stack;
    for (uint32_t field = 0; field <= kernel->first_trail; field++)
        node_stack_field(stack, field)[stack->count] = root[field];
    stack->count++;
}

/* Without the memory, the search simply goes on without the record. With four patterns a board has
 * no key of 64 bits, and the few repeats that the automaton leaves would not repay a wider one. */
static void grow_transpositions(struct pdb_search *pdb_search, uint64_t last_nodes) {
    struct transpositions *transpositions = &pdb_search->kernel.transpositions;
    if (last_nodes < TRANSPOSITIONS_FROM_NODES || pdb_search->kernel.shape.patterns == MAX_PATTERNS)
        return;
    const struct worker *worker = &pdb_search->workers[0];
    if (LOOKS_PER_REPEAT * worker->repeats > worker->looks)
        pdb_search->kernel.transpositions_min_slack = 0;
    uint64_t recorded =
        last_nodes / (pdb_search->kernel.transpositions_min_slack ? TRANSPOSITIONS_FIRST_SHARE : 1);
    transpositions_grow(transpositions, TRANSPOSITIONS_ENTRIES_PER_NODE * recorded,
                        pdb_search->budget);
}

static bool has_loan(struct pdb_search *pdb_search, int worker) {
    struct loan *loan = &pdb_search->loans[worker];
    return loan->bytes > 0 || budget_borrow(pdb_search->budget, WORKER_BYTES, loan);
}

/* Chooses the width of the batches, and how the nodes are ordered. */
static void plan_batches(struct pdb_search *pdb_search, uint64_t last_nodes) {
    struct kernel *kernel = &pdb_search->kernel;
    bool is_large = last_nodes >= LARGE_FROM_NODES || pdb_search->is_subtree;
    kernel->batch = !is_large || has_loan(pdb_search, 0) ? MAX_BATCH : MAX_BATCH / 4;
    while (kernel->batch * kernel->turns > MAX_CHILDREN) kernel->batch -= MAX_LANES;
    kernel->lets_nodes_wait = !is_large;
    uint32_t near_h = 2 * kernel->bound / 5;
    kernel->near_h = is_large ? 0 : near_h < NEAR_H ? near_h : NEAR_H;
}

/* Lays out the nodes of an iteration. */
static void plan_fields(struct kernel *kernel) {
    bool is_multi = kernel->shape.metric == TAQUIN_METRIC_MULTI;
    uint32_t after_views = FIELD_VIEWS + kernel->views * view_fields(kernel->shape.patterns);
    kernel->board_field = after_views;
    kernel->first_trail = after_views + (is_multi ? BOARD_WORDS : 0);
    kernel->fields =
        kernel->first_trail + kernel->bound * trail_bits(kernel->shape.metric) / 32 + 1;
}

static enum worker_state start(struct engine *engine, int64_t bound, uint64_t last_nodes) {
    enum { FIRST_NODES = 256 };
    enum { UPRIGHT = 1 << TAQUIN_NORTH | 1 << TAQUIN_SOUTH };
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    struct kernel *kernel = &pdb_search->kernel;
    /* The record holds only while the bound rises. */
    if (bound <= kernel->bound) transpositions_forget(&kernel->transpositions, pdb_search->budget);
    kernel->bound = (uint32_t)bound;
    plan_batches(pdb_search, last_nodes);
    grow_transpositions(pdb_search, last_nodes);
    plan_fields(kernel);
    /* A trial may have been abandoned. */
    for (int i = 0; i < pdb_search->worker_count; i++) {
        struct worker *worker = &pdb_search->workers[i];
        worker->stack.count = worker->waiting.count = worker->waiting_fields = 0;
        worker->is_near_goal = false;
    }
    struct node_stack *stack = &pdb_search->workers[0].stack;
    if (!node_stack_reserve(stack, kernel->fields, FIRST_NODES)) return WORKER_OUT_OF_MEMORY;
    if (pdb_search->root_h > bound) return WORKER_DRY;
    /* A node's children include both steps across its last one. So two copies cover all four. */
    push_root(pdb_search, TAQUIN_EAST, UPRIGHT);
    push_root(pdb_search, TAQUIN_NORTH, SIDEWAYS);
    return stack->count > 0 ? WORKER_WORKING : WORKER_DRY;
}

static enum worker_state run(struct engine *engine, int index, uint64_t *nodes) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    struct worker *worker = &pdb_search->workers[index];
    struct batch batch;
    pdb_search->run(&worker, &batch, 1, *nodes);
    *nodes = worker->nodes;
    return worker->state;
}

static void add_worker(struct pdb_search *pdb_search) {
    pdb_search->loans[pdb_search->worker_count] = (struct loan){0};
    pdb_search->workers[pdb_search->worker_count++] =
        (struct worker){.kernel = &pdb_search->kernel};
}

/* Every other node changes workers, so that both get shallow and deep ones. */
static enum worker_state share(struct engine *engine, int from, int to) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    while (pdb_search->worker_count <= to) add_worker(pdb_search);
    if (to > 0 && !has_loan(pdb_search, to)) return WORKER_DRY;
    struct node_stack *giver = &pdb_search->workers[from].stack;
    struct node_stack *taker = &pdb_search->workers[to].stack;
    if (!node_stack_reserve(taker, pdb_search->kernel.fields, giver->count / 2)) return WORKER_DRY;
    taker->count = giver->count / 2;
    giver->count -= taker->count;
    for (uint32_t field = 0; field < pdb_search->kernel.fields && taker->count > 0; field++) {
        uint32_t *kept = node_stack_field(giver, field);
        uint32_t *given = node_stack_field(taker, field);
        for (size_t i = 0; i < taker->count; i++) given[i] = kept[2 * i + 1];
        for (size_t i = 0; i < giver->count; i++) kept[i] = kept[2 * i];
    }
    return taker->count > 0 ? WORKER_WORKING : WORKER_DRY;
}

/* The variations are the pairs of views, in the order 01, 02, 12, 03, and so on. */
static void views_of_variation(int variation, uint32_t pair[SINGLE_VIEWS]) {
    pair[0] = (uint32_t)variation;
    for (pair[1] = 1; pair[0] >= pair[1]; pair[1]++) pair[0] -= pair[1];
}

static void vary(struct engine *engine, int variation) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    views_measure((struct views *[]){&pdb_search->views}, 1, MAX_REFLECTIONS);
    views_of_variation(variation, pdb_search->used);
    describe_root(pdb_search);
}

/* Appends the steps of a slide that a trail holds, and moves the blank. */
static void write_slide(struct point *blank, uint32_t move, struct path *path) {
    bool is_across = move & TRAIL_ACROSS;
    uint8_t *place = &blank->along[is_across ? AXIS_ACROSS : AXIS_DOWN];
    uint32_t target = move & (TRAIL_ACROSS - 1);
    for (; *place < target; ++*place) path_push(path, is_across ? TAQUIN_EAST : TAQUIN_SOUTH);
    for (; *place > target; --*place) path_push(path, is_across ? TAQUIN_WEST : TAQUIN_NORTH);
}

static bool write_path(struct engine *engine, int worker, struct path *path) {
    const struct pdb_search *pdb_search = (struct pdb_search *)engine;
    const struct kernel *kernel = &pdb_search->kernel;
    const struct node_stack *goal = &pdb_search->workers[worker].stack;
    uint32_t bits = trail_bits(kernel->shape.metric);
    uint32_t g = *node_stack_field(goal, FIELD_HEAD) >> HEAD_G_SHIFT & 255;
    size_t first = path->count;
    struct point blank = point_of(&pdb_search->board, pdb_search->board.blank);
    for (uint32_t place = g * bits; place > 0;) {
        place -= bits;
        uint32_t word = *node_stack_field(goal, kernel->first_trail + place / 32);
        uint32_t move = word >> place % 32 & ((1U << bits) - 1);
        if (kernel->shape.metric == TAQUIN_METRIC_SINGLE)
            path_push(path, (int)move);
        else
            write_slide(&blank, move, path);
    }
    if (pdb_search->backwards) steps_reverse(path->steps + first, path->count - first);
    return !path->out_of_memory;
}

static void release(struct engine *engine) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    for (int worker = 0; worker < pdb_search->worker_count; worker++) {
        node_stack_free(&pdb_search->workers[worker].stack);
        node_stack_free(&pdb_search->workers[worker].waiting);
        budget_repay(pdb_search->budget, &pdb_search->loans[worker]);
    }
    transpositions_forget(&pdb_search->kernel.transpositions, pdb_search->budget);
    free(pdb_search);
}

/* Gives the kernel the first views, which have been measured. */
static void choose_shape(struct pdb_search *pdb_search) {
    struct kernel *kernel = &pdb_search->kernel;
    const struct views *views = &pdb_search->views;
    bool is_multi = kernel->shape.metric == TAQUIN_METRIC_MULTI;
    /* The single-tile kernel always has two views, so a lone partition is read twice. */
    kernel->views = is_multi ? views->measured : SINGLE_VIEWS;
    for (uint32_t i = 0; i < kernel->views; i++) pdb_search->used[i] = i % views->count;
    kernel->shape.patterns = is_multi ? 1 : views->patterns <= 2 ? 2 : MAX_PATTERNS;
    uint32_t longer_side = kernel->width > kernel->height ? kernel->width : kernel->height;
    kernel->turns = is_multi ? longer_side - 1 : STEP_COUNT - 1;
    pdb_search->engine.variation_count =
        is_multi || views->count <= SINGLE_VIEWS ? 1 : (int)(views->count * (views->count - 1) / 2);
    describe_root(pdb_search);
    /* In the multi-tile metric, a tile in no pattern may be the only one astray. */
    pdb_search->engine.heuristic = pdb_search->root_h > 0 ? pdb_search->root_h : 1;
}

/* Drops all views but those of one variation, if there is such a one. None is measured yet. */
static void fix_variation(struct views *views, int variation) {
    uint32_t pair[SINGLE_VIEWS];
    views_of_variation(variation, pair);
    if (pair[1] >= views->count) return;
    views->list[0] = views->list[pair[0]];
    views->list[1] = views->list[pair[1]];
    views->count = SINGLE_VIEWS;
}

/* The state word from which the search of `board` starts. */
static uint32_t state_at_root(const struct instance *instance, const struct pdb_set *pdb_set,
                              const struct board *board) {
    taquin_path lead_in = instance_lead_in(instance);
    /* Every solution of a symmetric board has a mirror image that starts sideways. The automaton
     * orders those steps first, so it allows the earliest solution, which is one of them. The
     * transposition table never holds the root, and what it holds has been searched in full. */
    if (lead_in.count == 0) return board_is_symmetric(board) ? SIDEWAYS : AUTOMATON_ANY_STEP;
    uint32_t word = AUTOMATON_ANY_STEP;
    for (size_t i = 0; i < lead_in.count && instance->metric == TAQUIN_METRIC_SINGLE; i++) {
        if (!(word >> lead_in.steps[i] & 1)) return 0;
        word = pdb_set->automaton[STEP_COUNT * (word >> AUTOMATON_STATE_SHIFT) + lead_in.steps[i]];
    }
    return word & ~steps_barred_after(lead_in, instance->metric);
}

/* Its views are yet to be measured. */
static struct pdb_search *begin_search(const struct instance *instance,
                                       const struct pdb_set *pdb_set, bool backwards,
                                       enum cpu_level level) {
    struct pdb_search *pdb_search = aligned_alloc(_Alignof(struct pdb_search), sizeof *pdb_search);
    if (!pdb_search) return NULL;
    pdb_search->engine =
        (struct engine){.max_bound = MAX_TRAIL_WORDS * 32 / trail_bits(instance->metric) - 1,
                        .start = start,
                        .run = run,
                        .share = share,
                        .vary = vary,
                        .write_path = write_path,
                        .release = release,
                        .kernel_worker = &pdb_search->workers[0]};
    pdb_search->kernel = (struct kernel){
        .shape.metric = instance->metric,
        .image = (const uint32_t *)pdb_set->image.bytes,
        .occupancies = pdb_set->occupancies,
        .automaton = pdb_set->automaton,
        .transpositions_min_slack =
            instance->metric == TAQUIN_METRIC_SINGLE ? TRANSPOSITIONS_FIRST_SLACK : 0};
    pdb_search->backwards = backwards;
    pdb_search->is_subtree = instance->subtree != NULL;
    pdb_search->run = kernel_at_level(level);
    pdb_search->budget = instance->budget;
    pdb_search->worker_count = 0;
    add_worker(pdb_search);
    pdb_search->board = *instance->board;
    pdb_search->board.tiles = pdb_search->tiles;
    memcpy(pdb_search->tiles, instance->board->tiles,
           (size_t)board_cells(instance->board) * sizeof(uint16_t));
    if (backwards) board_invert(&pdb_search->board, instance->board);
    pdb_search->root_state = state_at_root(instance, pdb_set, &pdb_search->board);
    describe_board(&pdb_search->kernel, &pdb_search->board);
    views_find(&pdb_search->views, pdb_set, &pdb_search->board, instance->metric);
    if (instance->subtree && instance->metric == TAQUIN_METRIC_SINGLE)
        fix_variation(&pdb_search->views, instance->subtree->variation);
    return pdb_search;
}

bool pdb_searches_new(const struct instance *instance, const struct pdb_set *pdb_set,
                      enum cpu_level level, struct engine **engines, int count) {
    struct pdb_search *searches[2];
    struct views *views[2] = {NULL, NULL};
    for (int i = 0; i < count; i++) {
        searches[i] = begin_search(instance, pdb_set, i == 1, level);
        if (!searches[i] && i == 1) release(engines[0]);
        if (!searches[i]) return false;
        engines[i] = &searches[i]->engine;
        views[i] = &searches[i]->views;
    }
    views_measure(views, count, most_views(instance->metric));
    for (int i = 0; i < count; i++) choose_shape(searches[i]);
    return true;
}
