#include "solvers/staged/partial_solve.h"

#include <stdlib.h>

bool partial_open(struct partial *partial, const struct board *board, struct path *path,
                  struct stages *stages) {
    size_t cells = (size_t)board_cells(board);
    *partial = (struct partial){
        .places = malloc(cells * sizeof *partial->places),
        .open = {.width = board->width, .height = board->height},
        .path = path,
        .stages = stages,
        .staged_steps = path->count,
    };
    if (!partial->places || !board_copy(&partial->board, board)) return false;
    for (size_t cell = 0; cell < cells; cell++)
        partial->places[board->tiles[cell]] = (uint16_t)cell;
    if (!stages) return true;
    stages->list = malloc(cells * sizeof *stages->list);
    stages->tiles = malloc(cells * sizeof *stages->tiles);
    return stages->list && stages->tiles;
}

void partial_close(struct partial *partial) {
    board_free(&partial->board);
    free(partial->places);
}

void partial_play(struct partial *partial, const uint8_t *steps, size_t count) {
    const int offsets[STEP_COUNT] = {-partial->board.width, 1, partial->board.width, -1};
    for (size_t i = 0; i < count; i++) partial_step(partial, steps[i], offsets[steps[i]]);
}

void partial_end_stage(struct partial *partial, const uint16_t *tiles, size_t count) {
    if (!partial->stages) return;
    uint16_t *kept = partial->stages->tiles + partial->staged_tiles;
    for (size_t i = 0; i < count; i++) kept[i] = tiles[i];
    partial->stages->list[partial->stages->count++] =
        (taquin_stage){.tiles = kept,
                       .tile_count = count,
                       .first_step = partial->staged_steps,
                       .step_count = partial->path->count - partial->staged_steps};
    partial->staged_tiles += count;
    partial->staged_steps = partial->path->count;
}

int partial_to_open(const struct partial *partial, int cell) {
    int width = partial->board.width;
    return (cell / width - partial->open.top) * partial->open.width + cell % width -
           partial->open.left;
}

int partial_from_open(const struct partial *partial, int open_cell) {
    const struct rectangle *open = &partial->open;
    return (open->top + open_cell / open->width) * partial->board.width + open->left +
           open_cell % open->width;
}

/* Makes the range from `first` to `last` three lines long, as far as the old one allows. */
static void narrow_range(int *start, int *size, int first, int last) {
    while (last - first < 2 && last - first < *size - 1) {
        if (first > *start)
            first--;
        else
            last++;
    }
    *start = first;
    *size = last - first + 1;
}

void partial_trim(struct partial *partial) {
    const struct board *board = &partial->board;
    struct rectangle *open = &partial->open;
    int top = board->goal_blank / board->width;
    int left = board->goal_blank % board->width;
    int bottom = top;
    int right = left;
    for (int y = open->top; y < open->top + open->height; y++)
        for (int x = open->left; x < open->left + open->width; x++) {
            if (board->tiles[y * board->width + x] == y * board->width + x) continue;
            top = y < top ? y : top;
            bottom = y > bottom ? y : bottom;
            left = x < left ? x : left;
            right = x > right ? x : right;
        }
    narrow_range(&open->top, &open->height, top, bottom);
    narrow_range(&open->left, &open->width, left, right);
}

bool partial_cut_open(const struct partial *partial, struct board *board) {
    if (!board_init(board, partial->open.width, partial->open.height,
                    partial_to_open(partial, partial->board.goal_blank)))
        return false;
    board->blank = partial_to_open(partial, partial->board.blank);
    for (int cell = 0; cell < board_cells(board); cell++)
        board->tiles[cell] = (uint16_t)partial_to_open(
            partial, partial->board.tiles[partial_from_open(partial, cell)]);
    return true;
}

void partial_place(struct partial *partial, const struct placing *placing, const uint8_t *table) {
    uint8_t cells[PLACING_MAX_TILES] = {0};
    for (int i = 0; i < placing->tile_count; i++) {
        int tile = partial_from_open(partial, placing->homes[i]);
        cells[i] = (uint8_t)partial_to_open(partial, partial->places[tile]);
    }
    uint8_t steps[PLACING_MAX_STEPS];
    int blank = partial_to_open(partial, partial->board.blank);
    partial_play(partial, steps, placing_steps(placing, table, blank, cells, steps));
}

void partial_end_last_stage(struct partial *partial) {
    uint16_t tiles[PLACING_MAX_CELLS];
    size_t count = 0;
    for (int cell = 0; cell < partial_open_cells(partial); cell++) {
        int tile = partial_from_open(partial, cell);
        if (tile != partial->board.goal_blank) tiles[count++] = (uint16_t)tile;
    }
    partial_end_stage(partial, tiles, count);
}
