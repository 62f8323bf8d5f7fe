/* The public functions that copy, inspect and step a puzzle. Making one from text is in src/text.
 */
#include "core/puzzle.h"

#include "core/error.h"
#include "core/goals.h"

#include <stdlib.h>
#include <string.h>

size_t puzzle_fixed_bytes(size_t cells, bool is_open) {
    return sizeof(taquin_puzzle) +
           cells * (sizeof(uint32_t) + (is_open ? 4 : 2) * sizeof(uint16_t));
}

void puzzle_point_into_block(taquin_puzzle *puzzle) {
    size_t cells = (size_t)board_cells(&puzzle->board);
    puzzle->labels = (uint32_t *)(puzzle + 1);
    puzzle->board.tiles = (uint16_t *)(puzzle->labels + cells);
    puzzle->sorted = puzzle->board.tiles + cells;
    if (!puzzle->board.open) return;
    puzzle->open = (struct open_goal){puzzle->sorted + cells, puzzle->sorted + 2 * cells};
    puzzle->board.open = &puzzle->open;
}

taquin_puzzle *taquin_puzzle_with_tiles(const taquin_puzzle *like, const uint16_t *tiles,
                                        taquin_error *error) {
    taquin_puzzle *puzzle = malloc(like->bytes);
    if (!puzzle) {
        error_no_memory(error);
        return NULL;
    }
    puzzle_point_into_block(memcpy(puzzle, like, like->bytes));
    puzzle->ignored_count = 0;
    struct board *board = &puzzle->board;
    size_t bytes = (size_t)board_cells(board) * sizeof *tiles;
    memset(board->tiles, 0, bytes);
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (tiles[cell] == board->goal_blank) board->blank = cell;
        if (tiles[cell] < board_cells(board) && board->tiles[tiles[cell]]++ == 0) continue;
        error_set(error, TAQUIN_INVALID_BOARD, "board", "tile %d is repeated or out of range",
                  tiles[cell]);
        free(puzzle);
        return NULL;
    }
    memcpy(board->tiles, tiles, bytes);
    return puzzle;
}

void taquin_puzzle_free(taquin_puzzle *puzzle) {
    free(puzzle);
}

int taquin_puzzle_width(const taquin_puzzle *puzzle) {
    return puzzle->board.width;
}

int taquin_puzzle_height(const taquin_puzzle *puzzle) {
    return puzzle->board.height;
}

const uint16_t *taquin_puzzle_tiles(const taquin_puzzle *puzzle) {
    return puzzle->board.tiles;
}

int taquin_puzzle_blank_tile(const taquin_puzzle *puzzle) {
    return puzzle->board.goal_blank;
}

bool taquin_puzzle_is_numeric(const taquin_puzzle *puzzle) {
    return puzzle->is_numeric;
}

const char *taquin_puzzle_label(const taquin_puzzle *puzzle, int tile) {
    if (tile < 0 || tile >= board_cells(&puzzle->board)) return NULL;
    return (const char *)puzzle + puzzle->labels[tile];
}

bool taquin_puzzle_leaves_room(const taquin_puzzle *puzzle) {
    return puzzle->board.open != NULL;
}

bool taquin_puzzle_is_free_cell(const taquin_puzzle *puzzle, int cell) {
    return cell >= 0 && cell < board_cells(&puzzle->board) &&
           board_wants(&puzzle->board, cell) == KIND_ANY;
}

bool taquin_puzzle_repeats_labels(const taquin_puzzle *puzzle) {
    return puzzle->has_twins;
}

const char *taquin_puzzle_ignored(const taquin_puzzle *puzzle, size_t index) {
    return index < puzzle->ignored_count ? (const char *)puzzle + puzzle->ignored[index] : NULL;
}

bool taquin_is_solvable(const taquin_puzzle *puzzle) {
    return board_is_solvable(&puzzle->board);
}

int taquin_misplaced(const taquin_puzzle *puzzle) {
    return board_misplaced(&puzzle->board);
}

int taquin_step_target(const taquin_puzzle *puzzle, int cell, int step) {
    bool is_on_board = cell >= 0 && cell < board_cells(&puzzle->board);
    return is_on_board ? board_neighbour(&puzzle->board, cell, step) : -1;
}

int taquin_step(const taquin_puzzle *puzzle, uint16_t *tiles, int *blank, int step) {
    struct board board = puzzle->board;
    board.tiles = tiles;
    board.blank = *blank;
    if (taquin_step_target(puzzle, *blank, step) < 0 || !board_step(&board, step)) return -1;
    int moved = tiles[*blank];
    *blank = board.blank;
    return moved;
}

const char *taquin_reachable_goal(const taquin_puzzle *puzzle, size_t index) {
    size_t cells = (size_t)board_cells(&puzzle->board);
    uint16_t *named = puzzle->has_order ? calloc(3 * cells, sizeof *named) : NULL;
    const char *name = NULL;
    for (int goal = 0; named && !name && goal < GOAL_COUNT; goal++) {
        uint16_t *homes = named + cells;
        struct board board = puzzle->board;
        board.tiles = homes + cells;
        goal_cells(goal, board.width, board.height, named);
        board.goal_blank = named[cells - 1];
        for (size_t rank = 0; rank < cells; rank++) homes[puzzle->sorted[rank]] = named[rank];
        for (size_t cell = 0; cell < cells; cell++)
            board.tiles[cell] = homes[puzzle->board.tiles[cell]];
        if (board_reaches_identity(&board) && index-- == 0) name = GOAL_NAMES[goal];
    }
    free(named);
    return name;
}
