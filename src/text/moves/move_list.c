#include "text/moves/move_list.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILL_BYTES = 1 << 16 };

static const char *const DIRECTIONS[] = {"up", "right", "down", "left"};

bool move_list_start(struct move_list *list) {
    move_list_free(list);
    list->count = 0;
    list->illegal = (struct illegal_move){0};
    const struct board *start = &list->puzzle->board;
    list->board =
        (struct board){.width = start->width, .height = start->height, .blank = start->blank};
    if (list->style.notation < TAQUIN_TILES) return true;
    list->cell_of_tile = malloc((size_t)board_cells(start) * sizeof *list->cell_of_tile);
    if (!list->cell_of_tile || !board_copy(&list->board, start))
        return error_no_memory(list->error);
    for (int cell = 0; cell < board_cells(start); cell++)
        list->cell_of_tile[start->tiles[cell]] = (uint16_t)cell;
    return true;
}

void move_list_free(struct move_list *list) {
    path_free(&list->bytes);
    board_free(&list->board);
    free(list->cell_of_tile);
    list->cell_of_tile = NULL;
}

static bool count_moves(struct move_list *list, size_t more) {
    list->count += more;
    return list->count <= list->max_count ||
           error_set(list->error, TAQUIN_LIMIT_EXCEEDED, "moves",
                     "there are at least %zu moves; the limit is %zu", list->count,
                     list->max_count);
}

/* A short text may stand for millions of steps, so they are written a piece at a time. */
static bool store_steps(struct move_list *list, int step, size_t count) {
    if (!count_moves(list, count)) return false;
    if (list->only_counts) return true;
    if (count == 1) return path_push(&list->bytes, step) || error_no_memory(list->error);
    if (!path_reserve(&list->bytes, count)) return error_no_memory(list->error);
    meter_expect(list->meter, list->count);
    for (size_t piece = 0; count > 0; count -= piece) {
        piece = count < FILL_BYTES ? count : FILL_BYTES;
        if (!meter_spend(list->meter, piece / 8)) return meter_fail(list->error);
        memset(list->bytes.steps + list->bytes.count, step, piece);
        list->bytes.count += piece;
    }
    return true;
}

static int blank_row(const struct move_list *list) {
    return list->board.blank / list->board.width;
}

static int blank_column(const struct move_list *list) {
    return list->board.blank % list->board.width;
}

bool move_list_add_steps(struct move_list *list, int step, size_t count, char letter) {
    static const char *const EDGES[] = {"top row", "last column", "bottom row", "first column"};
    if (list->illegal.reason[0]) return store_steps(list, step, count);
    size_t room = (size_t)board_room(&list->board, list->board.blank, step);
    list->board.blank += (int)(count < room ? count : room) * step_offset(step, list->board.width);
    if (count > room) {
        bool moves_tile = list->style.mover == TAQUIN_MOVER_TILE;
        list->illegal.text[0] = letter;
        snprintf(list->illegal.reason, ILLEGAL_REASON_BYTES,
                 "the blank is in the %s (row %d, column %d), so %s move %s", EDGES[step],
                 blank_row(list) + 1, blank_column(list) + 1,
                 moves_tile ? "no tile can" : "it cannot",
                 DIRECTIONS[moves_tile ? step_opposite(step) : step]);
    }
    return store_steps(list, step, count);
}

/* The step that leads from the blank straight toward a cell, or NO_STEP. *count receives how many
 * of them reach it. */
static int step_toward(const struct move_list *list, int64_t row, int64_t column, size_t *count) {
    int64_t down = row - blank_row(list);
    int64_t right = column - blank_column(list);
    *count = (size_t)(llabs(down) + llabs(right));
    if ((down == 0) == (right == 0)) return NO_STEP;
    if (down != 0) return down > 0 ? TAQUIN_SOUTH : TAQUIN_NORTH;
    return right > 0 ? TAQUIN_EAST : TAQUIN_WEST;
}

static void make_steps(struct move_list *list, int step, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int arrival = list->board.blank;
        board_step(&list->board, step);
        list->cell_of_tile[list->board.tiles[arrival]] = (uint16_t)arrival;
    }
    meter_spend(list->meter, count);
}

static bool store_tile(struct move_list *list, int tile) {
    uint16_t stored = (uint16_t)tile;
    if (!count_moves(list, 1)) return false;
    return list->only_counts ||
           path_append(&list->bytes, (const uint8_t *)&stored, sizeof stored) ||
           error_no_memory(list->error);
}

bool move_list_add_tile(struct move_list *list, int tile, int direction) {
    if (list->lists_tiles_only) return store_tile(list, tile);
    if (list->illegal.reason[0]) return true;
    int row = list->cell_of_tile[tile] / list->board.width;
    int column = list->cell_of_tile[tile] % list->board.width;
    size_t count = 0;
    int step = step_toward(list, row, column, &count);
    bool is_tap = list->style.notation == TAQUIN_TAPS;
    const char *label = taquin_puzzle_label(list->puzzle, tile);
    if (step == NO_STEP || (count > 1 && !is_tap))
        snprintf(list->illegal.reason, ILLEGAL_REASON_BYTES,
                 "tile %.60s is not %s the blank (row %d, column %d)", label,
                 is_tap ? "in the row or the column of" : "next to", blank_row(list) + 1,
                 blank_column(list) + 1);
    else if (direction != NO_STEP && direction != step_opposite(step))
        snprintf(list->illegal.reason, ILLEGAL_REASON_BYTES, "tile %.60s can only move %s, not %s",
                 label, DIRECTIONS[step_opposite(step)], DIRECTIONS[direction]);
    else
        make_steps(list, step, count);
    bool is_legal = !list->illegal.reason[0];
    if (!is_legal) list->illegal.label = label;
    /* No replay accepts the step STEP_COUNT, or the blank as a tile. */
    if (is_tap) return is_legal ? store_steps(list, step, count) : store_steps(list, STEP_COUNT, 1);
    return store_tile(list, is_legal ? tile : list->board.goal_blank);
}

bool move_list_add_tap(struct move_list *list, int64_t row, int64_t column) {
    if (list->illegal.reason[0]) return true;
    size_t count = 0;
    bool is_on_board = row < list->board.height && column < list->board.width;
    int step = is_on_board ? step_toward(list, row, column, &count) : NO_STEP;
    if (step != NO_STEP) {
        make_steps(list, step, count);
        return store_steps(list, step, count);
    }
    snprintf(list->illegal.text, sizeof list->illegal.text, "%d,%d", (int)row, (int)column);
    snprintf(list->illegal.reason, ILLEGAL_REASON_BYTES, "the cell %s is %s; the blank is at %d,%d",
             list->illegal.text,
             is_on_board ? "no tile in the blank's row or column" : "off the board",
             blank_row(list), blank_column(list));
    return store_steps(list, STEP_COUNT, 1);
}
