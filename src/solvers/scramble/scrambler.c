#include "solvers/scramble/scrambler.h"

#include "core/random.h"

uint64_t scrambler_cell_key(const struct board *board, int cell) {
    uint64_t change = (uint64_t)(board_kind(board, board->tiles[cell]) ^ board_wants(board, cell));
    if (board_cells(board) <= PACKED_CELLS) return change << 4 * cell;
    return change ? random_mix(change << 16 | (uint64_t)cell) : 0;
}

static void hand_over(struct scrambler *scrambler) {
    const struct board *board = &scrambler->board;
    if (!scrambler->options.on_board) {
        path_append(&scrambler->tiles, (const uint8_t *)board->tiles,
                    (size_t)board_cells(board) * sizeof *board->tiles);
        return;
    }
    struct budget aside;
    budget_start_aside(&aside, scrambler->instance.budget, BUDGET_NEVER);
    scrambler->options.on_board(scrambler->options.context, board->tiles);
    budget_end_aside(&aside, scrambler->instance.budget);
}

enum deal_state scrambler_offer(struct scrambler *scrambler) {
    const struct board *board = &scrambler->board;
    uint64_t key = 0;
    for (int cell = 0; cell < board_cells(board); cell++) key ^= scrambler_cell_key(board, cell);
    if (key != 0 && key_set_add(&scrambler->dealt, key)) {
        hand_over(scrambler);
        scrambler->deal.count++;
        if (scrambler->options.limit_is_per_board) budget_renew(scrambler->instance.budget);
    }
    if (scrambler->dealt.out_of_memory || scrambler->tiles.out_of_memory) return DEAL_OUT_OF_MEMORY;
    if (scrambler->deal.count == scrambler->options.count) return DEAL_DONE;
    return budget_poll(scrambler->instance.budget, 0) ? DEAL_OUT_OF_TIME : DEAL_GOING;
}

void scrambler_reset_board(struct scrambler *scrambler) {
    struct board *board = &scrambler->board;
    for (int cell = 0; cell < board_cells(board); cell++) board->tiles[cell] = (uint16_t)cell;
    board->blank = board->goal_blank;
}
