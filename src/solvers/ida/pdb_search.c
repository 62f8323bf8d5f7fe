#include "solvers/ida/pdb_search.h"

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
/* A wide batch overlaps more reads, but strays further from the best nodes when a goal is near. So
 * it doubles after iterations of these sizes. */
enum { HALF_BATCH_FROM_NODES = 3000, WHOLE_BATCH_FROM_NODES = 50000 };
/* What the node stacks of a worker take with a whole batch. One worker with a smaller batch needs
 * no loan. */
enum { WORKER_BYTES = 1 << 20 };

/* The engine must come first, and the workers are aligned to cache lines. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
struct pdb_search {
    struct engine engine;
    struct kernel kernel;
    struct views views; /* the kernel's come first */
    struct board board; /* the one that is explored */
    uint16_t tiles[PDB_MAX_CELLS];
    bool backwards;
    int worker_count;
    kernel_function *run;
    struct budget *budget;
    struct loan loans[MAX_WORKERS]; /* for the workers' stacks */
    struct worker workers[MAX_WORKERS];
};

static void describe_board(struct kernel *kernel, const struct board *board) {
    int cells = board_cells(board);
    kernel->all_cells = (1U << cells) - 1;
    kernel->low_cells = (uint32_t)cells / 2;
    kernel->longest_slide =
        (uint32_t)(board->width > board->height ? board->width : board->height) - 1;
    for (int step = 0; step < STEP_COUNT; step++) {
        kernel->offsets[step] = (uint32_t)step_offset(step, board->width) & CELL_MASK;
        for (int cell = 0; cell < cells; cell++)
            for (int slide = board_room(board, cell, step); slide-- > 0;)
                kernel->rooms[slide][step] |= 1U << cell;
    }
    for (int cell = 0; cell < cells && cells <= PACKED_MAX_CELLS; cell++)
        kernel->goal[cell / 8] |= (uint32_t)(cell ^ board->goal_blank) << 4 * (cell % 8);
}

/* Tells the kernel of its views, and writes the root as the first node of an empty stack. Returns
 * the highest of those views' sums. */
static uint32_t put_root(struct pdb_search *pdb_search, struct node_stack *stack) {
    struct kernel *kernel = &pdb_search->kernel;
    const struct board *board = &pdb_search->board;
    uint32_t root[MAX_FIELDS] = {0};
    uint32_t *field = root + FIELD_VIEWS;
    uint32_t highest = 0;
    for (uint32_t number = 0; number < kernel->views; number++) {
        const struct view *view = &pdb_search->views.list[number];
        kernel->view_offsets[number] = view->offsets;
        memcpy(kernel->lookups + (size_t)number * kernel->patterns, view->lookups,
               kernel->patterns * sizeof *field);
        *field++ = view->blank | number << TAG_VIEW_SHIFT | view->sum << TAG_SUM_SHIFT;
        field = mempcpy(field, view->planes, planes_for(kernel->patterns) * sizeof *field);
        field = mempcpy(field, view->orders, kernel->patterns * sizeof *field);
        if (view->sum > highest) highest = view->sum;
    }
    root[FIELD_HEAD] = (uint32_t)board->blank | (highest == kernel->bound ? HEAD_TIGHT : 0);
    /* Every solution of a symmetric board has a mirror image that starts sideways. The automaton
     * orders those steps first, so the earliest solution, which it spares, is one of them. The
     * transposition table never holds the root, and what it holds has been searched in full. */
    root[FIELD_STATE] =
        board_is_symmetric(board) ? 1 << TAQUIN_EAST | 1 << TAQUIN_WEST : AUTOMATON_ANY_STEP;
    for (int cell = 0; cell < board_cells(board) && board_cells(board) <= PACKED_MAX_CELLS; cell++)
        root[FIELD_BOARD + cell / 8] |= (uint32_t)(board->tiles[cell] ^ board->goal_blank)
                                        << 4 * (cell % 8);
    for (uint32_t i = 0; i < kernel->fields; i++) *node_stack_field(stack, i) = root[i];
    stack->count = 1;
    return highest;
}

/* Without the memory, the search simply goes on without the record. */
static void grow_transpositions(struct pdb_search *pdb_search, uint64_t last_nodes) {
    struct transpositions *transpositions = &pdb_search->kernel.transpositions;
    if (last_nodes < TRANSPOSITIONS_FROM_NODES ||
        board_cells(&pdb_search->board) > PACKED_MAX_CELLS)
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

static uint32_t batch_size(struct pdb_search *pdb_search, uint64_t last_nodes) {
    if (last_nodes < HALF_BATCH_FROM_NODES) return MAX_BATCH / 4;
    if (last_nodes < WHOLE_BATCH_FROM_NODES) return MAX_BATCH / 2;
    return has_loan(pdb_search, 0) ? MAX_BATCH : MAX_BATCH / 4;
}

static enum worker_state start(struct engine *engine, int64_t bound, uint64_t last_nodes) {
    enum { FIRST_NODES = 256 };
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    struct kernel *kernel = &pdb_search->kernel;
    /* The record holds only while the bound rises. */
    if (bound <= kernel->bound)
        transpositions_forget(&pdb_search->kernel.transpositions, pdb_search->budget);
    kernel->bound = (uint32_t)bound;
    kernel->fields = kernel->first_trail + (kernel->bound * trail_bits(kernel->metric) + 31) / 32;
    kernel->batch = batch_size(pdb_search, last_nodes);
    grow_transpositions(pdb_search, last_nodes);
    /* A trial may have been broken off. */
    for (int i = 0; i < pdb_search->worker_count; i++)
        pdb_search->workers[i].stack.count = pdb_search->workers[i].waiting.count = 0;
    struct node_stack *stack = &pdb_search->workers[0].stack;
    if (!node_stack_reserve(stack, kernel->fields, FIRST_NODES)) return WORKER_OUT_OF_MEMORY;
    if (put_root(pdb_search, stack) <= bound) return WORKER_WORKING;
    stack->count = 0;
    return WORKER_DRY;
}

static enum worker_state run(struct engine *engine, int worker, uint64_t *nodes) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    return pdb_search->run(&pdb_search->kernel, &pdb_search->workers[worker], nodes);
}

static void add_worker(struct pdb_search *pdb_search) {
    pdb_search->loans[pdb_search->worker_count] = (struct loan){0};
    pdb_search->workers[pdb_search->worker_count++] = (struct worker){0};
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

/* Each variation exchanges one of the kernel's views with a spare one. */
static void vary(struct engine *engine, int variation) {
    struct pdb_search *pdb_search = (struct pdb_search *)engine;
    views_measure(&pdb_search->views, pdb_search->views.count);
    uint32_t used = pdb_search->kernel.views;
    struct view *views = pdb_search->views.list;
    struct view *first = &views[(uint32_t)variation % used];
    struct view *second = &views[used + (uint32_t)variation / used];
    struct view kept = *first;
    *first = *second;
    *second = kept;
}

static int step_towards(const struct board *board, int from, int to) {
    if (from / board->width == to / board->width) return to > from ? TAQUIN_EAST : TAQUIN_WEST;
    return to > from ? TAQUIN_SOUTH : TAQUIN_NORTH;
}

static bool write_path(struct engine *engine, int worker, struct path *path) {
    const struct pdb_search *pdb_search = (struct pdb_search *)engine;
    const struct kernel *kernel = &pdb_search->kernel;
    const struct node_stack *goal = &pdb_search->workers[worker].stack;
    uint32_t bits = trail_bits(kernel->metric);
    uint32_t depth = *node_stack_field(goal, FIELD_HEAD) >> HEAD_DEPTH_SHIFT & 255;
    size_t first = path->count;
    int blank = pdb_search->board.blank;
    for (uint32_t place = 0; place < depth * bits; place += bits) {
        int move = (int)(*node_stack_field(goal, kernel->first_trail + place / 32) >> place % 32 &
                         ((1U << bits) - 1));
        if (kernel->metric == TAQUIN_METRIC_SINGLE) {
            path_push(path, move);
            continue;
        }
        int step = step_towards(&pdb_search->board, blank, move);
        for (; blank != move; blank += step_offset(step, pdb_search->board.width))
            path_push(path, step);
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

static kernel_function *kernel_for(enum cpu_level level) {
#ifdef CPU_X86
    if (level >= CPU_AVX2) return level == CPU_AVX2 ? kernel_run_avx2 : kernel_run_avx512;
#endif
    (void)level;
    return kernel_run_portable;
}

/* Chooses how many views the kernel has, and of how many patterns. */
static void choose_shape(struct pdb_search *pdb_search) {
    struct kernel *kernel = &pdb_search->kernel;
    struct views *views = &pdb_search->views;
    bool is_multi = kernel->metric == TAQUIN_METRIC_MULTI;
    uint32_t most = is_multi ? MAX_VIEWS : SINGLE_VIEWS;
    views_measure(views, views->count < most ? views->count : most);
    /* A lone partition is read twice, so that the single-tile kernel always has two views. */
    if (!is_multi && views->count == 1) views->list[views->count++] = views->list[0];
    kernel->views = views->count < most ? views->count : most;
    kernel->patterns = is_multi ? 1 : views->patterns <= 2 ? 2 : 4;
    kernel->first_trail = FIELD_VIEWS + kernel->views * view_fields(kernel->patterns);
    pdb_search->engine.variation_count = (int)(kernel->views * (views->count - kernel->views));
    /* In the multi-tile metric, only a tile in no pattern may be astray. */
    pdb_search->engine.heuristic = 1;
    for (uint32_t i = 0; i < kernel->views; i++)
        if (views->list[i].sum > pdb_search->engine.heuristic)
            pdb_search->engine.heuristic = views->list[i].sum;
}

struct engine *pdb_search_new(const struct instance *instance, const struct pdb_set *pdb_set,
                              bool backwards, enum cpu_level level) {
    struct pdb_search *pdb_search = aligned_alloc(_Alignof(struct pdb_search), sizeof *pdb_search);
    if (!pdb_search) return NULL;
    pdb_search->engine =
        (struct engine){.max_bound = MAX_TRAIL_WORDS * 32 / trail_bits(instance->metric) - 1,
                        .start = start,
                        .run = run,
                        .share = share,
                        .vary = vary,
                        .write_path = write_path,
                        .release = release};
    pdb_search->kernel = (struct kernel){
        .metric = instance->metric,
        .image = (const uint32_t *)pdb_set->image.bytes,
        .gather = pdb_set->gather,
        .automaton = pdb_set->automaton,
        .transpositions_min_slack =
            instance->metric == TAQUIN_METRIC_SINGLE ? TRANSPOSITIONS_FIRST_SLACK : 0};
    pdb_search->backwards = backwards;
    pdb_search->run = kernel_for(level);
    pdb_search->budget = instance->budget;
    pdb_search->worker_count = 0;
    add_worker(pdb_search);
    pdb_search->board = *instance->board;
    pdb_search->board.tiles = pdb_search->tiles;
    memcpy(pdb_search->tiles, instance->board->tiles,
           (size_t)board_cells(instance->board) * sizeof(uint16_t));
    if (backwards) board_invert(&pdb_search->board, instance->board);
    describe_board(&pdb_search->kernel, &pdb_search->board);
    views_find(&pdb_search->views, pdb_set, &pdb_search->board, instance->metric);
    choose_shape(pdb_search);
    return &pdb_search->engine;
}
