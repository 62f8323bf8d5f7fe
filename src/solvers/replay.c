#include "solvers/replay.h"

#include "core/error.h"

size_t replay_paced(struct board *board, taquin_path path, struct budget *budget) {
    size_t made = 0;
    for (size_t end = 0; made == end && end < path.count;) {
        if (end > 0) budget_poll(budget, 0);
        end = path.count - end < REPLAY_STEPS_PER_POLL ? path.count : end + REPLAY_STEPS_PER_POLL;
        made += board_replay(board, path.steps + made, end - made);
    }
    return made;
}

bool replay_check(const struct instance *instance, taquin_path solution, struct board *reached,
                  taquin_error *error) {
    board_free(reached);
    if (!board_copy(reached, instance->board)) return error_no_memory(error);
    bool is_legal = replay_paced(reached, solution, instance->budget) == solution.count;
    return (is_legal && board_is_solved(reached)) ||
           error_set(error, TAQUIN_INTERNAL, NULL, "a solution failed its replay");
}

bool replay_moves(struct board *board, const taquin_moves *moves, struct path *made,
                  struct budget *budget) {
    if (moves->steps)
        return path_append(made, moves->steps,
                           replay_paced(board, (taquin_path){moves->steps, moves->count}, budget));
    for (size_t i = 0; i < moves->count; i++) {
        int step = board_step_to_tile(board, moves->tiles[i]);
        if (!board_step(board, step)) break;
        path_push(made, step);
        if (made->count % REPLAY_STEPS_PER_POLL == 0) budget_poll(budget, 0);
    }
    return !made->out_of_memory;
}
