#include "solvers/scramble/dealer.h"

#include "core/random.h"

uint64_t dealer_cell_key(const struct board *board, int cell) {
    uint64_t change = (uint64_t)(board->tiles[cell] ^ cell);
    if (board_cells(board) <= 16) return change << 4 * cell;
    return change ? random_mix(change << 16 | (uint64_t)cell) : 0;
}

enum deal_state dealer_offer(struct dealer *dealer) {
    const struct board *board = &dealer->board;
    uint64_t key = 0;
    for (int cell = 0; cell < board_cells(board); cell++) key ^= dealer_cell_key(board, cell);
    if (key != 0 && key_set_add(&dealer->dealt, key)) {
        path_append(&dealer->tiles, (const uint8_t *)board->tiles,
                    (size_t)board_cells(board) * sizeof *board->tiles);
        dealer->deal.count++;
    }
    if (dealer->dealt.out_of_memory || dealer->tiles.out_of_memory) return DEAL_OUT_OF_MEMORY;
    if (dealer->deal.count == dealer->options.count) return DEAL_DONE;
    return budget_poll(dealer->job.budget, 0) ? DEAL_OUT_OF_TIME : DEAL_GOING;
}

void dealer_reset_board(struct dealer *dealer) {
    struct board *board = &dealer->board;
    for (int cell = 0; cell < board_cells(board); cell++) board->tiles[cell] = (uint16_t)cell;
    board->blank = board->goal_blank;
}
