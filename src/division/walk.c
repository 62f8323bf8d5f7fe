/* Searching the units of one part under one bound, on several threads.
 *
 * The open nodes stand in a list, in depth-first order. Each thread takes the first that no other
 * has. It refutes that node's subtree, or else replaces the node by its children, so that no piece
 * of work takes long. The head of the list is the part's position: all before it is refuted,
 * however that was split up. So a position is only a path, and any search can go on from it. */
#include "division/tree.h"
#include "runtime/team.h"
#include "solvers/anytime.h"
#include "solvers/replay.h"

#include <stdlib.h>
#include <sys/queue.h>
#include <xxhash.h>

/* A subtree is first searched up to so many moves below the bound, which costs about a thousandth
 * of its work. It is split if that takes more than SPLIT_NODES. */
enum { PROBE_GAP_SINGLE = 8, PROBE_GAP_MULTI = 5, SPLIT_NODES = 150000 };
/* The probe cannot foresee a subtree whose nodes all have g + h near the bound. If one takes too
 * long, its work is dropped, and it is split by several levels, so that this does not repeat. */
enum { LEVELS_AFTER_TIMEOUT = 6 };
/* A task of the team takes nodes for this long. A round has so many tasks for each thread. */
enum { TASK_NS = 5000000, TASKS_A_THREAD = 4096 };

struct open_node {
    TAILQ_ENTRY(open_node) link;
    size_t unit;
    size_t unit_steps; /* how many of its steps lead to its unit's root */
    struct path path;
    int forced_levels; /* so many levels from here on are split without a search */
    bool is_taken;
};

struct walk {
    const struct division_work *work;
    struct tree tree;
    struct budget budget;
    int64_t bound;
    int64_t longest_ns;                           /* of one piece of work */
    struct explorer *explorers[TEAM_MAX_WORKERS]; /* each is made when its thread first needs it */
    /* The work's lock guards the rest. */
    TAILQ_HEAD(, open_node) open;
    pthread_cond_t changed;
    struct words units; /* those that are not in the list yet */
    size_t next_unit;
    int64_t counted_us; /* of the budget's time, in the part's */
    enum division_outcome outcome;
    bool is_over;
};

static void end_walk(struct walk *walk, enum division_outcome outcome) {
    if (walk->is_over) return;
    walk->is_over = true;
    walk->outcome = outcome;
    walk->budget.stopped = true; /* for the threads that do not hold the lock */
    for (int worker = 0; worker < TEAM_MAX_WORKERS; worker++)
        if (walk->explorers[worker]) walk->explorers[worker]->budget.stopped = true;
}

/* ---- The list -------------------------------------------------------------------------------- */

static void remove_node(struct walk *walk, struct open_node *node) {
    TAILQ_REMOVE(&walk->open, node, link);
    path_free(&node->path);
    free(node);
}

/* Appends the next unit's root. NULL if there is none. */
static struct open_node *add_unit(struct walk *walk) {
    if (walk->next_unit == walk->work->part->unit_count) return NULL;
    struct open_node *node = calloc(1, sizeof *node);
    if (!node) {
        end_walk(walk, DIVISION_OUT_OF_MEMORY);
        return NULL;
    }
    TAILQ_INSERT_TAIL(&walk->open, node, link);
    node->unit = walk->next_unit++;
    node->forced_levels = walk->work->split_levels;
    take_steps(&walk->units, &node->path);
    node->unit_steps = node->path.count;
    if (walk->units.is_bad) end_walk(walk, DIVISION_DAMAGED);
    return node;
}

/* Replaces a node, whose path is legal, by its children. Returns the first, or NULL. */
static struct open_node *split_node(struct walk *walk, struct open_node *node, int forced_levels) {
    struct open_node *first = NULL;
    struct move moves[MAX_CHILDREN_OF_NODE];
    size_t count = tree_moves(&walk->tree, path_view(&node->path), moves);
    for (size_t i = 0; i < count && !walk->is_over; i++) {
        struct open_node *child = malloc(sizeof *child);
        if (child) {
            *child = (struct open_node){
                .unit = node->unit, .unit_steps = node->unit_steps, .forced_levels = forced_levels};
            TAILQ_INSERT_BEFORE(node, child, link);
            path_append(&child->path, node->path.steps, node->path.count);
        }
        if (!child || !path_add_move(&child->path, moves[i]))
            end_walk(walk, DIVISION_OUT_OF_MEMORY);
        if (i == 0) first = child;
    }
    remove_node(walk, node);
    return first;
}

/* Whether a path starts with all the moves of another. A slide is no start of a longer one. */
static bool leads_through(const struct walk *walk, const struct path *path,
                          const struct path *start) {
    if (start->count > path->count) return false;
    if (start->count > 0 && memcmp(path->steps, start->steps, start->count) != 0) return false;
    return walk->tree.question->metric == TAQUIN_METRIC_SINGLE || start->count == 0 ||
           start->count == path->count ||
           path->steps[start->count] != start->steps[start->count - 1];
}

/* Makes the list of the part's position: its cursor's node, and all that follows in that unit. */
static void resume(struct walk *walk, struct explorer *explorer) {
    const struct proof_part *part = walk->work->part;
    walk->units.rest = walk->work->units;
    take_number(&walk->units, (int64_t)part->unit_count, (int64_t)part->unit_count);
    for (; walk->next_unit < part->unit; walk->next_unit++) take_word(&walk->units);
    if (walk->units.is_bad) end_walk(walk, DIVISION_DAMAGED);
    struct open_node *node = add_unit(walk);
    if (!node) return;
    struct path target = {0};
    path_append(&target, node->path.steps, node->path.count);
    if (!path_append(&target, part->cursor.steps, part->cursor.count))
        end_walk(walk, DIVISION_OUT_OF_MEMORY);
    if (!explorer_go_to(explorer, path_view(&target))) end_walk(walk, DIVISION_DAMAGED);
    while (!walk->is_over) {
        struct open_node *next = TAILQ_NEXT(node, link);
        if (!leads_through(walk, &target, &node->path)) {
            remove_node(walk, node);
            node = next;
        } else if (node->path.count < target.count) {
            node = split_node(walk, node, 0);
        } else {
            break;
        }
        if (!node) end_walk(walk, DIVISION_DAMAGED);
    }
    path_free(&target);
}

/* Moves the part's position to the head of the list, or to the next bound after the last unit. */
static void advance(struct walk *walk) {
    struct proof_part *part = walk->work->part;
    if (part_is_complete(part)) end_walk(walk, DIVISION_DONE);
    const struct open_node *head =
        TAILQ_EMPTY(&walk->open) ? add_unit(walk) : TAILQ_FIRST(&walk->open);
    if (walk->is_over) return;
    part->cursor.count = 0;
    part->unit = head ? head->unit : 0;
    if (!head) {
        part->bound += part->stride;
        end_walk(walk, DIVISION_DONE);
    } else if (head->path.count > head->unit_steps &&
               !path_append(&part->cursor, head->path.steps + head->unit_steps,
                            head->path.count - head->unit_steps)) {
        end_walk(walk, DIVISION_OUT_OF_MEMORY);
    }
}

/* Waits until a node is free, and takes it. NULL once the walk is over. */
static struct open_node *take_node(struct walk *walk) {
    while (!walk->is_over) {
        struct open_node *node = TAILQ_FIRST(&walk->open);
        while (node && node->is_taken) node = TAILQ_NEXT(node, link);
        if (!node) node = add_unit(walk);
        if (walk->is_over) break;
        if (node) {
            node->is_taken = true;
            return node;
        }
        pthread_cond_wait(&walk->changed, walk->work->lock);
    }
    return NULL;
}

/* ---- One subtree ----------------------------------------------------------------------------- */

enum finding { REFUTED, SOLVED, TOO_LARGE, TIMED_OUT, STOPPED, ILLEGAL, NO_MEMORY };

/* What the explorer's proof has shown, where so many moves are left. */
static enum finding search_subtree(const struct walk *walk, struct explorer *explorer, int64_t left,
                                   bool must_split) {
    struct proof *proof = &explorer->proof;
    struct budget *budget = &explorer->budget;
    uint64_t most =
        budget->nodes + (walk->work->split_nodes ? walk->work->split_nodes : SPLIT_NODES);
    bool is_single = explorer->instance.metric == TAQUIN_METRIC_SINGLE;
    int64_t probed = left - (is_single ? PROBE_GAP_SINGLE : PROBE_GAP_MULTI);
    bool is_large = must_split;
    while (!is_large && proof_has_work(proof, probed) && budget_left_ns(budget) > 0) {
        proof_step(proof, proof->lower_bound);
        is_large = budget->nodes > most;
    }
    if (!is_large && budget_left_ns(budget) > 0) {
        /* The part has refuted the bounds in between, for all its units. */
        proof_skip_to(proof, left);
        proof_step(proof, left);
    }
    if (proof->state == PROOF_OUT_OF_MEMORY) return NO_MEMORY;
    if (proof->state == PROOF_FOUND) return SOLVED;
    if (proof->lower_bound > left) return REFUTED;
    if (is_large || proof->state == PROOF_TOO_DEEP) return TOO_LARGE;
    return budget_was_interrupted(budget) ? STOPPED : TIMED_OUT;
}

/* Sets the length of a solution that has been found, and returns whether it replays. */
static bool check_found(const struct proof_question *question, struct budget *budget,
                        struct proof_part *found) {
    struct instance whole = question_instance(question, budget);
    struct board reached = {0};
    bool replays = replay_check(&whole, path_view(&found->solution), &reached, NULL);
    board_free(&reached);
    found->length = steps_length(found->solution.steps, found->solution.count, whole.metric);
    return replays;
}

/* Runs without the lock. After SOLVED, `found` has a solution that has been replayed. */
static enum finding explore(const struct walk *walk, struct explorer *explorer,
                            const struct open_node *node, struct proof_part *found) {
    struct budget *budget = &explorer->budget;
    if (!explorer_go_to(explorer, path_view(&node->path))) return ILLEGAL;
    int64_t left = walk->bound - explorer->depth;
    if (left < 0) return REFUTED;
    if (budget_poll(budget, 0)) return STOPPED;
    int64_t deadline_ns = budget_narrow(budget, walk->longest_ns);
    explorer_open_proof(explorer);
    enum finding finding = search_subtree(walk, explorer, left, node->forced_levels > 0);
    if (finding == SOLVED && !explorer_solution(explorer, &found->solution)) finding = NO_MEMORY;
    proof_close(&explorer->proof);
    budget->deadline_ns = deadline_ns;
    if (finding != SOLVED) return finding;
    bool replays = check_found(walk->tree.question, budget, found);
    return replays && found->length <= walk->bound ? SOLVED : ILLEGAL;
}

static void settle(struct walk *walk, struct open_node *node, enum finding finding,
                   const struct proof_part *found) {
    switch (finding) {
    case REFUTED: remove_node(walk, node); break;
    case TOO_LARGE: split_node(walk, node, node->forced_levels - (node->forced_levels > 0)); break;
    case TIMED_OUT: split_node(walk, node, LEVELS_AFTER_TIMEOUT - 1); break;
    case STOPPED: end_walk(walk, DIVISION_STOPPED); break;
    case ILLEGAL: end_walk(walk, DIVISION_DAMAGED); break;
    case SOLVED:
        if (part_adopt_solution(walk->work->part, found)) break;
        /* fall through */
    case NO_MEMORY: end_walk(walk, DIVISION_OUT_OF_MEMORY);
    }
    advance(walk);
    pthread_cond_broadcast(&walk->changed);
}

/* ---- The threads ----------------------------------------------------------------------------- */

/* NULL, and the walk ends, when out of memory. */
static struct explorer *explorer_for(struct walk *walk, int worker) {
    if (walk->explorers[worker]) return walk->explorers[worker];
    struct explorer *explorer = walk->explorers[worker] = malloc(sizeof *explorer);
    if (explorer && explorer_open(explorer, &walk->tree, &walk->budget)) return explorer;
    end_walk(walk, DIVISION_OUT_OF_MEMORY);
    return NULL;
}

static void count_work(struct walk *walk, uint64_t nodes) {
    struct proof_part *part = walk->work->part;
    int64_t spent_us = (int64_t)(1000 * budget_elapsed_ms(&walk->budget));
    part->elapsed_us += spent_us - walk->counted_us;
    walk->counted_us = spent_us;
    if (!part_count_nodes(part, walk->bound, nodes)) end_walk(walk, DIVISION_OUT_OF_MEMORY);
}

static void take_turn(void *context, size_t index, int worker) {
    (void)index;
    struct walk *walk = context;
    if (walk->budget.stopped) return;
    int64_t end_ns = clock_now_ns() + TASK_NS;
    pthread_mutex_lock(walk->work->lock);
    struct explorer *explorer = explorer_for(walk, worker);
    do {
        struct open_node *node = take_node(walk);
        if (!node) break;
        pthread_mutex_unlock(walk->work->lock);
        struct proof_part found = {0};
        uint64_t before = explorer->budget.nodes;
        enum finding finding = explore(walk, explorer, node, &found);
        pthread_mutex_lock(walk->work->lock);
        count_work(walk, explorer->budget.nodes - before);
        settle(walk, node, finding, &found);
        part_free(&found);
        /* The caller's thread looks for idle cores only between its tasks. */
    } while (worker > 0 && clock_now_ns() < end_ns);
    pthread_mutex_unlock(walk->work->lock);
}

/* ---- The whole bound ------------------------------------------------------------------------- */

/* Whether the part is about to begin one of its last two bounds, and has so much left to do that an
 * attempt is a small share of it. */
static bool wants_attempt(const struct walk *walk) {
    const struct proof_part *part = walk->work->part;
    return part_nodes_under(part, part->bound) == 0 &&
           part->bound + 2 * (int64_t)part->stride > part_last_bound(part) &&
           1e9 * part_seconds_left(part, part, 1) >= ATTEMPTS_DIVISOR * (double)walk->longest_ns;
}

/* The caller holds the lock, which is released meanwhile. */
static void make_attempt(struct walk *walk, const struct proof_question *question) {
    const struct division_work *work = walk->work;
    struct instance instance = question_instance(question, &walk->budget);
    struct answer answer = {0};
    pthread_mutex_unlock(work->lock);
    /* Each part and bound has a number of its own, and so finds another solution. */
    unsigned number =
        (unsigned)XXH3_64bits_withSeed(work->units.start, work->units.bytes, (uint64_t)walk->bound);
    bool has_memory = anytime_attempt(&instance, number, walk->longest_ns, &answer);
    struct proof_part found = {.solution = answer.path};
    bool replays = has_memory && check_found(question, &walk->budget, &found);
    pthread_mutex_lock(work->lock);
    work->part->other_nodes += walk->budget.nodes;
    if (!replays || !part_adopt_solution(work->part, &found))
        end_walk(walk, DIVISION_OUT_OF_MEMORY);
    if (budget_left_ns(&walk->budget) == 0) end_walk(walk, DIVISION_STOPPED);
    count_work(walk, 0);
    part_free(&found);
}

enum division_outcome division_search(const struct proof_question *question,
                                      const taquin_budget *budget,
                                      const struct division_work *work) {
    struct walk walk = {.work = work, .changed = PTHREAD_COND_INITIALIZER};
    TAILQ_INIT(&walk.open);
    budget_start(&walk.budget, budget, TAQUIN_UNLIMITED);
    pthread_mutex_lock(work->lock);
    walk.bound = work->part->bound;
    walk.longest_ns = (work->longest_ms ? work->longest_ms : LONGEST_PIECE_MS) * NS_PER_MS;
    if (wants_attempt(&walk)) make_attempt(&walk, question);
    if (!tree_open(&walk.tree, question, work->part)) end_walk(&walk, DIVISION_OUT_OF_MEMORY);
    if (!walk.is_over && explorer_for(&walk, 0)) resume(&walk, walk.explorers[0]);
    advance(&walk);
    pthread_mutex_unlock(work->lock);
    struct team team;
    team_open(&team, &walk.budget);
    while (!walk.budget.stopped)
        team_run(&team, (size_t)team.size * TASKS_A_THREAD, take_turn, &walk);
    team_close(&team);
    for (struct open_node *next = NULL, *node = TAILQ_FIRST(&walk.open); node; node = next) {
        next = TAILQ_NEXT(node, link);
        remove_node(&walk, node);
    }
    for (int worker = 0; worker < TEAM_MAX_WORKERS; worker++) {
        if (walk.explorers[worker]) explorer_close(walk.explorers[worker]);
        free(walk.explorers[worker]);
    }
    tree_close(&walk.tree);
    pthread_cond_destroy(&walk.changed);
    return walk.outcome;
}
