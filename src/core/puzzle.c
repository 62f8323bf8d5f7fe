#include "core/puzzle.h"

#include "core/error.h"
#include "core/goals.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = 21 };

static void point_into_block(taquin_puzzle *puzzle) {
    size_t cells = (size_t)board_cells(&puzzle->board);
    puzzle->labels = (uint32_t *)(puzzle + 1);
    puzzle->board.tiles = (uint16_t *)(puzzle->labels + cells);
    puzzle->sorted = puzzle->board.tiles + cells;
}

static struct span decimal(int64_t value, char digits[NUMBER_BYTES]) {
    char *at = digits + NUMBER_BYTES;
    int64_t rest = llabs(value);
    do {
        *--at = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (value < 0) *--at = '-';
    return (struct span){at, (size_t)(digits + NUMBER_BYTES - at)};
}

static uint32_t add_string(taquin_puzzle *puzzle, struct span text) {
    uint32_t offset = (uint32_t)puzzle->bytes;
    *(char *)mempcpy((char *)puzzle + offset, text.start, text.bytes) = '\0';
    puzzle->bytes += text.bytes + 1;
    return offset;
}

taquin_puzzle *puzzle_new(const struct puzzle_parts *parts, taquin_error *error) {
    const struct labels *labels = parts->labels;
    bool are_numbers = labels->kind == LABELS_NUMBERS;
    size_t fixed = sizeof(taquin_puzzle) + (labels->tile_count + 1) * 2 * sizeof(uint32_t);
    size_t bytes = fixed + sizeof "0";
    /* A number's decimal form is at most a few digits longer than its hex. */
    for (size_t i = 0; i < labels->tile_count; i++) bytes += labels->tiles[i].text.bytes + 6;
    for (size_t i = 0; i < parts->ignored_count; i++) bytes += parts->ignored[i].bytes + 1;
    taquin_puzzle *puzzle = malloc(bytes);
    if (!puzzle) {
        error_no_memory(error);
        return NULL;
    }
    int goal_blank = parts->goal_cells[labels->tile_count];
    *puzzle = (taquin_puzzle){
        .bytes = fixed,
        .board = {parts->width, parts->height, (int)labels->blank_cell, goal_blank, NULL},
        .kind = labels->kind,
        .is_numeric = are_numbers,
        .has_order = labels->has_order};
    point_into_block(puzzle);
    memcpy(puzzle->sorted, parts->goal_cells, (labels->tile_count + 1) * sizeof(uint16_t));
    puzzle->board.tiles[labels->blank_cell] = (uint16_t)goal_blank;
    for (size_t i = 0; i < labels->tile_count; i++) {
        const struct label *tile = &labels->tiles[i];
        char digits[NUMBER_BYTES];
        puzzle->board.tiles[tile->cell] = parts->goal_cells[i];
        puzzle->labels[parts->goal_cells[i]] =
            add_string(puzzle, are_numbers ? decimal(tile->value, digits) : tile->text);
        puzzle->is_numeric &= tile->value != 0;
    }
    puzzle->labels[goal_blank] = add_string(puzzle, (struct span){"0", puzzle->is_numeric});
    for (size_t i = 0; i < parts->ignored_count; i++)
        puzzle->ignored[puzzle->ignored_count++] = add_string(puzzle, parts->ignored[i]);
    return puzzle;
}

taquin_puzzle *taquin_puzzle_with_tiles(const taquin_puzzle *like, const uint16_t *tiles,
                                        taquin_error *error) {
    taquin_puzzle *puzzle = malloc(like->bytes);
    if (!puzzle) {
        error_no_memory(error);
        return NULL;
    }
    point_into_block(memcpy(puzzle, like, like->bytes));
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

const char *taquin_puzzle_ignored(const taquin_puzzle *puzzle, size_t index) {
    return index < puzzle->ignored_count ? (const char *)puzzle + puzzle->ignored[index] : NULL;
}

bool taquin_is_solvable(const taquin_puzzle *puzzle) {
    return board_is_solvable(&puzzle->board);
}

int64_t taquin_scatter(const taquin_puzzle *puzzle, uint16_t *distances) {
    return board_scatter(&puzzle->board, distances);
}

int taquin_step_target(const taquin_puzzle *puzzle, int cell, int step) {
    bool is_on_board = cell >= 0 && cell < board_cells(&puzzle->board);
    return is_on_board ? board_neighbour(&puzzle->board, cell, step) : -1;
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
        if (board_is_solvable(&board) && index-- == 0) name = GOAL_NAMES[goal];
    }
    free(named);
    return name;
}

/* False when the text cannot be a label of that kind. */
static bool label_of(enum label_kind kind, struct span text, struct label *label) {
    *label = (struct label){.text = text};
    if (kind == LABELS_WORDS) return true;
    if (text.bytes != 1 || !is_letter(*text.start))
        return kind == LABELS_NUMBERS && span_to_number(text, &label->value);
    label->value = (*text.start | 32) - 'a' + (kind == LABELS_NUMBERS ? 10 : 1);
    return true;
}

int puzzle_find_tile(const taquin_puzzle *puzzle, struct span label) {
    struct label wanted;
    if (!label_of(puzzle->kind, label, &wanted)) return -1;
    for (int low = 0, high = board_cells(&puzzle->board) - 1; low < high;) {
        int middle = (low + high) / 2;
        const char *text = taquin_puzzle_label(puzzle, puzzle->sorted[middle]);
        struct label found;
        label_of(puzzle->kind, (struct span){text, strlen(text)}, &found);
        int order = label_compare(puzzle->kind, &wanted, &found);
        if (order == 0) return puzzle->sorted[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
