#include "solvers/beam/evaluator_setup.h"

#include "core/random.h"
#include "solvers/beam/distances.h"

#include <stdlib.h>

static void fill_sites(struct evaluator *eval) {
    const struct board *board = eval->board;
    int most = eval->is_multi ? MAX_SLIDE : 1;
    bool counts_blank = board->open && board_wants(board, board->goal_blank) != KIND_ANY;
    for (int y = 0, cell = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++, cell++) {
            struct site *site = &eval->sites[eval->origin + y * eval->stride + x];
            *site = (struct site){.key = (uint32_t)random_mix((uint64_t)cell + 1),
                                  .place = {(uint8_t)y, (uint8_t)x},
                                  .blank_score = counts_blank && cell != board->goal_blank};
            int rooms[STEP_COUNT] = {y, board->width - 1 - x, board->height - 1 - y, x};
            for (int step = 0; step < STEP_COUNT; step++) {
                site->reach[step] = (uint8_t)(rooms[step] < most ? rooms[step] : most);
                site->open_steps |= (uint8_t)((rooms[step] > 0) << step);
            }
        }
}

static void fill_network(struct evaluator *eval) {
    for (int cell = 0; cell < eval->cells; cell++) eval->tiles[cell] = (uint32_t)cell;
    for (int cell = 0; cell < board_cells(eval->board); cell++)
        eval->tiles[evaluator_cell(eval, cell)] =
            (uint32_t)evaluator_cell(eval, eval->board->tiles[cell]);
}

bool evaluator_init(struct evaluator *eval, const struct board *board, enum aim aim,
                    taquin_metric metric) {
    *eval =
        (struct evaluator){.board = board, .aim = aim, .is_multi = metric == TAQUIN_METRIC_MULTI};
    if (aim == AIM_GOAL && !board->open && nnue_covers(board->width, board->height)) {
        eval->nnue = nnue_for(board->width > board->height ? board->width : board->height);
        eval->stride = eval->nnue.side;
        eval->cells = eval->nnue.cells;
        eval->origin = eval->cells - (board->height - 1) * eval->stride - board->width;
    } else {
        /* One margin lies between each row and the next. */
        eval->stride = board->width + CONFLICT_REACH;
        eval->cells = (board->height + 2 * CONFLICT_REACH) * eval->stride;
        eval->origin = CONFLICT_REACH * eval->stride;
    }
    for (int step = 0; step < STEP_COUNT; step++)
        eval->offsets[step] = step_offset(step, eval->stride);
    eval->sites = calloc((size_t)eval->cells, sizeof *eval->sites);
    eval->tiles = malloc((size_t)eval->cells * sizeof *eval->tiles);
    if (!eval->sites || !eval->tiles) return false;
    fill_sites(eval);
    if (eval->nnue.side)
        fill_network(eval);
    else
        distances_fill(eval);
    return true;
}

void evaluator_free(struct evaluator *eval) {
    free(eval->sites);
    free(eval->tiles);
}
