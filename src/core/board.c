#include "core/board.h"

#include <stdlib.h>
#include <string.h>

bool board_init(struct board *board, int width, int height, int goal_blank) {
    *board = (struct board){width, height, goal_blank, goal_blank, NULL, NULL};
    board->tiles = malloc((size_t)board_cells(board) * sizeof *board->tiles);
    if (!board->tiles) return false;
    for (int cell = 0; cell < board_cells(board); cell++) board->tiles[cell] = (uint16_t)cell;
    return true;
}

bool board_copy(struct board *copy, const struct board *board) {
    size_t bytes = (size_t)board_cells(board) * sizeof *board->tiles;
    *copy = *board;
    copy->tiles = malloc(bytes);
    if (!copy->tiles) return false;
    memcpy(copy->tiles, board->tiles, bytes);
    return true;
}

void board_free(struct board *board) {
    free(board->tiles);
    board->tiles = NULL;
}

int board_neighbour(const struct board *board, int cell, int step) {
    switch (step) {
    case TAQUIN_NORTH: return cell >= board->width ? cell - board->width : -1;
    case TAQUIN_EAST: return (cell + 1) % board->width ? cell + 1 : -1;
    case TAQUIN_SOUTH: return cell + board->width < board_cells(board) ? cell + board->width : -1;
    case TAQUIN_WEST: return cell % board->width ? cell - 1 : -1;
    default: return -1;
    }
}

int board_room(const struct board *board, int cell, int step) {
    int x = cell % board->width;
    int y = cell / board->width;
    return (int[]){y, board->width - 1 - x, board->height - 1 - y, x}[step];
}

int board_step_to_tile(const struct board *board, int tile) {
    for (int step = 0; step < STEP_COUNT; step++) {
        int cell = board_neighbour(board, board->blank, step);
        if (cell >= 0 && board->tiles[cell] == tile) return step;
    }
    return STEP_COUNT;
}

bool board_step(struct board *board, int step) {
    int target = board_neighbour(board, board->blank, step);
    if (target < 0) return false;
    board->tiles[board->blank] = board->tiles[target];
    board->tiles[target] = (uint16_t)board->goal_blank;
    board->blank = target;
    return true;
}

/* Tracks the row and column instead of calling board_step: solutions run to millions of steps. */
size_t board_replay(struct board *board, const uint8_t *steps, size_t count) {
    static const int row_change[STEP_COUNT] = {-1, 0, 1, 0};
    static const int column_change[STEP_COUNT] = {0, 1, 0, -1};
    int blank = board->blank;
    int row = blank / board->width;
    int column = blank % board->width;
    size_t made = 0;
    for (; made < count && steps[made] < STEP_COUNT; made++) {
        row += row_change[steps[made]];
        column += column_change[steps[made]];
        if (row < 0 || row >= board->height) break;
        if (column < 0 || column >= board->width) break;
        int target = row * board->width + column;
        board->tiles[blank] = board->tiles[target];
        blank = target;
    }
    board->tiles[blank] = (uint16_t)board->goal_blank;
    board->blank = blank;
    return made;
}

void board_invert(struct board *inverse, const struct board *board) {
    *inverse = (struct board){board->width, board->height,  board->goal_blank,
                              board->blank, inverse->tiles, NULL};
    for (int cell = 0; cell < board_cells(board); cell++)
        inverse->tiles[board->tiles[cell]] = (uint16_t)cell;
}

static bool is_content(const struct board *board, int cell) {
    int wanted = board_wants(board, cell);
    return wanted == KIND_ANY || wanted == board_kind(board, board->tiles[cell]);
}

bool board_is_solved(const struct board *board) {
    for (int cell = 0; cell < board_cells(board); cell++)
        if (!is_content(board, cell)) return false;
    return true;
}

int board_misplaced(const struct board *board) {
    int count = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        count += cell != board->goal_blank && !is_content(board, cell);
    return count;
}

size_t board_replay_until_solved(struct board *board, const uint8_t *steps, size_t count) {
    int discontent = board_misplaced(board) + !is_content(board, board->goal_blank);
    size_t made = 0;
    for (; made < count && discontent > 0; made++) {
        int from = board->blank;
        int to = from + step_offset(steps[made], board->width);
        discontent += is_content(board, from) + is_content(board, to);
        board->tiles[from] = board->tiles[to];
        board->tiles[to] = (uint16_t)board->goal_blank;
        board->blank = to;
        discontent -= is_content(board, from) + is_content(board, to);
    }
    return made;
}

/* Each step is one exchange and moves the blank by one cell, so the parity of the permutation must
 * be that of the blank's distance from home. */
bool board_reaches_identity(const struct board *board) {
    uint8_t seen[MAX_CELLS / 8 + 1];
    memset(seen, 0, (size_t)board_cells(board) / 8 + 1);
    int exchanges = 0;
    for (int first = 0; first < board_cells(board); first++) {
        if (seen[first / 8] >> first % 8 & 1) continue;
        for (int cell = board->tiles[first]; cell != first; cell = board->tiles[cell]) {
            seen[cell / 8] |= (uint8_t)(1 << cell % 8);
            exchanges++;
        }
    }
    return (exchanges + board_cell_distance(board, board->blank, board->goal_blank)) % 2 == 0;
}

/* Whether the goal is met by a board that cannot be reached from the identity. */
static bool has_both_parities(const struct board *board) {
    int unnamed = -1;
    for (int tile = 0; tile < board_cells(board); tile++) {
        int kind = board_kind(board, tile);
        if (tile == board->goal_blank || kind == tile) continue;
        /* Exchanging two tiles that are alike, or both unnamed, changes the parity. */
        if (kind != KIND_ANY || unnamed >= 0) return true;
        unnamed = tile;
    }
    /* So does exchanging a tile with the blank, unless they are an odd distance apart. */
    return unnamed >= 0 && !board_names_blank(board) &&
           board_cell_distance(board, unnamed, board->goal_blank) % 2 == 0;
}

bool board_is_solvable(const struct board *board) {
    return (board->open && has_both_parities(board)) || board_reaches_identity(board);
}

int board_cell_distance(const struct board *board, int from, int to) {
    int width = board->width;
    return abs(from / width - to / width) + abs(from % width - to % width);
}

void board_exchange(struct board *board, int first, int second) {
    uint16_t tile = board->tiles[first];
    board->tiles[first] = board->tiles[second];
    board->tiles[second] = tile;
    if (board->tiles[first] == board->goal_blank) board->blank = first;
    if (board->tiles[second] == board->goal_blank) board->blank = second;
}

int64_t board_scatter(const struct board *board, uint16_t *distances) {
    int64_t sum = 0;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int distance =
            cell == board->blank ? 0 : board_cell_distance(board, cell, board->tiles[cell]);
        if (distances) distances[cell] = (uint16_t)distance;
        sum += distance;
    }
    return sum;
}
