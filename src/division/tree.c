#include "division/tree.h"

#include "core/puzzle.h"
#include "solvers/ida/optimal.h"
#include "solvers/ida/reflection.h"
#include "tables/automaton.h"

struct instance question_instance(const struct proof_question *question, struct budget *budget) {
    return (struct instance){.tables = question->tables,
                             .board = &question->puzzle->board,
                             .metric = question->metric,
                             .max_length = question->max_moves < 0 ? INSTANCE_ANY_LENGTH
                                                                   : question->max_moves,
                             .budget = budget};
}

bool tree_open(struct tree *tree, const struct proof_question *question,
               const struct proof_part *part) {
    const struct board *board = &question->puzzle->board;
    *tree = (struct tree){.question = question,
                          .is_backwards = part->is_backwards && !board->open,
                          .variation = part->variation};
    if (!board_copy(&tree->root, board)) return false;
    if (tree->is_backwards) board_invert(&tree->root, board);
    return true;
}

void tree_close(struct tree *tree) {
    board_free(&tree->root);
}

size_t tree_moves(const struct tree *tree, taquin_path path,
                  struct move moves[MAX_CHILDREN_OF_NODE]) {
    const struct board *root = &tree->root;
    taquin_metric metric = tree->question->metric;
    unsigned barred = steps_barred_after(path, metric);
    /* Each solution of a symmetric board has a mirror image, and the earlier one starts sideways.
     */
    if (path.count == 0 && !root->open && board_cells(root) <= PDB_MAX_CELLS &&
        board_is_symmetric(root))
        barred = 1 << TAQUIN_NORTH | 1 << TAQUIN_SOUTH;
    int blank = root->blank;
    for (size_t i = 0; i < path.count; i++) blank += step_offset(path.steps[i], root->width);
    size_t count = 0;
    for (const int *step = STEP_ORDER; step < STEP_ORDER + STEP_COUNT; step++) {
        int room = barred >> *step & 1 ? 0 : board_room(root, blank, *step);
        if (metric == TAQUIN_METRIC_SINGLE && room > 1) room = 1;
        for (int steps = 1; steps <= room; steps++)
            moves[count++] = (struct move){(uint8_t)*step, (uint8_t)steps};
    }
    return count;
}

bool path_add_move(struct path *path, struct move move) {
    for (int i = 0; i < move.count; i++) path_push(path, move.step);
    return !path->out_of_memory;
}

bool explorer_open(struct explorer *explorer, const struct tree *tree, const struct budget *whole) {
    *explorer = (struct explorer){.tree = tree, .subtree.variation = tree->variation};
    budget_split(&explorer->budget, whole);
    explorer->instance = question_instance(tree->question, &explorer->budget);
    explorer->instance.board = &explorer->board;
    explorer->instance.subtree = &explorer->subtree;
    explorer->instance.goal_databases = &explorer->goal_databases;
    return board_copy(&explorer->board, &tree->root);
}

void explorer_close(struct explorer *explorer) {
    goal_databases_free(&explorer->instance);
    board_free(&explorer->board);
}

bool explorer_go_to(struct explorer *explorer, taquin_path path) {
    const struct board *root = &explorer->tree->root;
    memcpy(explorer->board.tiles, root->tiles, (size_t)board_cells(root) * sizeof *root->tiles);
    explorer->board.blank = root->blank;
    explorer->subtree.lead_in = path;
    explorer->depth = steps_length(path.steps, path.count, explorer->instance.metric);
    return board_replay(&explorer->board, path.steps, path.count) == path.count;
}

void explorer_open_proof(struct explorer *explorer) {
    optimal_open(&explorer->proof, &explorer->instance);
}

bool explorer_solution(const struct explorer *explorer, struct path *solution) {
    taquin_path lead_in = explorer->subtree.lead_in;
    const struct path *rest = &explorer->proof.solution;
    solution->count = 0;
    if (!path_append(solution, lead_in.steps, lead_in.count) ||
        !path_append(solution, rest->steps, rest->count))
        return false;
    if (explorer->tree->is_backwards) steps_reverse(solution->steps, solution->count);
    return true;
}
