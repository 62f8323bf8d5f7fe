#include "solvers/ida/descent.h"

#include <stdlib.h>

/* Above the distance of any such board, and a multiple of 4. */
enum { MAX_STEPS = 64 };

bool descent_find_view(const struct instance *instance, const struct pdb_set *pdb_set,
                       struct reflection *view) {
    if (instance->metric != TAQUIN_METRIC_SINGLE ||
        board_cells(instance->board) > PDB_MAX_TILES + 1)
        return false;
    struct reflection reflections[MAX_REFLECTIONS];
    reflections_find(pdb_set, instance->board, TAQUIN_METRIC_SINGLE, reflections);
    *view = reflections[0];
    return view->partition->pattern_count == 1;
}

/* A board on its way to the goal. */
struct descent {
    const struct board *board; /* for its shape */
    const struct reflection *reflection;
    struct placement placement; /* as the pattern sees it */
    int blank;
    int distance; /* right only modulo 4 */
};

/* Makes a step that lowers the distance, and returns it; or STEP_COUNT at the goal. */
static int step_down(struct descent *descent, int last_step) {
    const struct pdb *pattern = descent->reflection->partition->patterns[0];
    const uint8_t *seen_as = descent->reflection->cells;
    for (int step = 0; step < STEP_COUNT; step++) {
        int cell = step == step_opposite(last_step)
                       ? -1
                       : board_neighbour(descent->board, descent->blank, step);
        if (cell < 0) continue;
        struct placement moved =
            placement_moved(descent->placement, seen_as[cell], seen_as[descent->blank]);
        struct entry entry = pdb_entry(pattern, TAQUIN_METRIC_SINGLE, moved, seen_as[cell]);
        if (entry_change(entry, TAQUIN_METRIC_SINGLE, descent->distance) > 0) continue;
        descent->placement = moved;
        descent->blank = cell;
        descent->distance--;
        return step;
    }
    return STEP_COUNT;
}

struct descent_search {
    struct bounded_search search;
    uint8_t steps[MAX_STEPS];
};

static enum outcome run(struct bounded_search *search, int64_t bound, struct path *solution) {
    (void)bound;
    const uint8_t *steps = ((struct descent_search *)search)->steps;
    solution->count = 0;
    return path_append(solution, steps, (size_t)search->lower_bound) ? OUTCOME_FOUND
                                                                     : OUTCOME_OUT_OF_MEMORY;
}

static void release(struct bounded_search *search) {
    free(search);
}

struct bounded_search *descent_new(const struct instance *instance, const struct reflection *view) {
    struct descent_search *found = malloc(sizeof *found);
    if (!found) return NULL;
    const struct board *board = instance->board;
    const uint8_t *seen_as = view->cells;
    const struct pdb *pattern = view->partition->patterns[0];
    uint8_t tiles[PDB_MAX_CELLS];
    for (int cell = 0; cell < board_cells(board); cell++)
        tiles[seen_as[cell]] = seen_as[board->tiles[cell]];
    struct descent descent = {board, view, pdb_placement(pattern, tiles), board->blank, MAX_STEPS};
    descent.distance += pdb_distance_modulo_4(pattern, descent.placement, seen_as[board->blank]);
    size_t count = 0;
    for (int step = step_down(&descent, STEP_COUNT); step != STEP_COUNT && count < MAX_STEPS;
         step = step_down(&descent, step))
        found->steps[count++] = (uint8_t)step;
    budget_poll(instance->budget, count);
    found->search = (struct bounded_search){
        .lower_bound = (int64_t)count, .max_bound = MAX_STEPS, .run = run, .release = release};
    return &found->search;
}
