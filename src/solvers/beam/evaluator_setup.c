#include "solvers/beam/evaluator_setup.h"

#include "core/random.h"
#include "solvers/beam/local_change.h"

#include <stdlib.h>

static void fill_grid(struct evaluator *eval) {
    const struct board *board = eval->board;
    int most = eval->is_multi ? MAX_SLIDE : 1;
    for (int y = 0, cell = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++, cell++) {
            struct grid_cell *own = &eval->grid[eval->origin + y * eval->stride + x];
            *own = (struct grid_cell){.key = (uint32_t)random_mix((uint64_t)cell + 1),
                                      .place = {(uint8_t)y, (uint8_t)x}};
            int rooms[STEP_COUNT] = {y, board->width - 1 - x, board->height - 1 - y, x};
            for (int step = 0; step < STEP_COUNT; step++) {
                own->reach[step] = (uint8_t)(rooms[step] < most ? rooms[step] : most);
                own->open_steps |= (uint8_t)((rooms[step] > 0) << step);
            }
        }
}

static void fill_network(struct evaluator *eval) {
    const struct board *board = eval->board;
    for (int cell = 0; cell < eval->cells; cell++) eval->tiles[cell].number = (uint32_t)cell;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int at = evaluator_cell(eval, cell);
        int home = evaluator_cell(eval, board->tiles[cell]);
        eval->tiles[at].number = (uint32_t)home;
        if (cell != board->blank)
            eval->hash += evaluator_hash((uint32_t)home, eval->grid[at].key - eval->grid[home].key);
    }
}

/* Numbers the first 255 kinds that have several homes, and notes them on the grid. False when out
 * of memory. */
static bool number_kinds(struct evaluator *eval) {
    const struct board *board = eval->board;
    struct {
        int homes;
        uint8_t number;
    } *kinds = calloc((size_t)board_cells(board), sizeof *kinds);
    if (!kinds) return false;
    uint8_t count = 0;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int wanted = board_wants(board, cell);
        if (++kinds[wanted].homes == 2 && count < UINT8_MAX) kinds[wanted].number = ++count;
    }
    for (int cell = 0; cell < board_cells(board); cell++)
        eval->grid[evaluator_cell(eval, cell)].kind = kinds[board_wants(board, cell)].number;
    free(kinds);
    return true;
}

static void fill_local(struct evaluator *eval) {
    const struct board *board = eval->board;
    for (int axis = 0; axis < 2; axis++)
        for (int offset = -TAQUIN_MAX_SIDE; offset <= TAQUIN_MAX_SIDE; offset++)
            eval->code_parts[axis][TAQUIN_MAX_SIDE + offset] = local_code_part(axis, offset);
    for (int cell = 0; cell < eval->cells; cell++)
        eval->tiles[cell].local = (struct local_tile){{NO_HOME, NO_HOME}, 0, CODE_WALL};
    for (int cell = 0; cell < board_cells(board); cell++) {
        int at = evaluator_cell(eval, cell);
        int wanted = board_wants(board, board->tiles[cell]);
        const struct grid_cell *home = &eval->grid[evaluator_cell(eval, board->tiles[cell])];
        struct local_tile tile = BLANK_TILE;
        if (cell != board->blank && wanted != KIND_ANY)
            tile = tile_on(
                eval, (struct local_tile){{home->place[0], home->place[1]}, home->kind, 0}, at);
        eval->tiles[at].local = tile;
        if (cell != board->blank)
            eval->hash += evaluator_hash(local_tile_name(tile), eval->grid[at].key - home->key);
    }
}

bool evaluator_init(struct evaluator *eval, const struct board *board, struct scoring scoring,
                    taquin_metric metric) {
    *eval = (struct evaluator){
        .board = board, .scoring = scoring, .is_multi = metric == TAQUIN_METRIC_MULTI};
    if (scoring.nnue.side) {
        eval->stride = scoring.nnue.side;
        eval->cells = scoring.nnue.cells;
        eval->origin = eval->cells - (board->height - 1) * eval->stride - board->width;
    } else {
        /* One margin lies between each row and the next. */
        eval->stride = board->width + LOCAL_REACH;
        eval->cells = (board->height + 2 * LOCAL_REACH) * eval->stride;
        eval->origin = LOCAL_REACH * eval->stride;
    }
    for (int step = 0; step < STEP_COUNT; step++)
        eval->offsets[step] = step_offset(step, eval->stride);
    eval->grid = calloc((size_t)eval->cells, sizeof *eval->grid);
    eval->tiles = malloc((size_t)eval->cells * sizeof *eval->tiles);
    if (!eval->grid || !eval->tiles) return false;
    fill_grid(eval);
    if (scoring.nnue.side) {
        fill_network(eval);
        return true;
    }
    eval->has_twins = board->open && scoring.pairs;
    if (eval->has_twins && !number_kinds(eval)) return false;
    fill_local(eval);
    return true;
}

void evaluator_free(struct evaluator *eval) {
    free(eval->grid);
    free(eval->tiles);
}
