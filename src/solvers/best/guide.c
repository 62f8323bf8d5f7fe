#include "solvers/best/guide.h"

#include <stdlib.h>

enum { NODE_ALIGNMENT = 32, NOISE_STEPS = 8 };

/* Without a network, a reversed pair counts as much as this. */
enum { REVERSAL_SCORE = 8 };

/* The squares bring far tiles in first. The low bits are left for noise, which breaks ties. */
static void fill_scores(const struct board *board, int16_t *scores) {
    int cells = board_cells(board);
    for (int tile = 0; tile < cells - 1; tile++)
        for (int cell = 0; cell < cells; cell++) {
            int across = abs(tile % board->width - cell % board->width);
            int down = abs(tile / board->width - cell / board->width);
            scores[tile * cells + cell] =
                (int16_t)(NOISE_STEPS * (across * across + down * down + across + down));
        }
}

static int grid_cell(const struct guide *guide, const struct board *board, int cell) {
    int from_end = board_cells(board) - 1 - cell;
    return guide->cells - 1 - from_end / board->width * guide->width - from_end % board->width;
}

static void fill_reach(struct guide *guide, const struct board *board) {
    int most = guide->is_multi ? MAX_SLIDE : 1;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int place = grid_cell(guide, board, cell);
        for (int step = 0; step < STEP_COUNT; step++) {
            int room = board_room(board, cell, step);
            guide->reach[place][step] = (uint8_t)(room < most ? room : most);
            guide->open_steps[place] |= (uint8_t)((room > 0) << step);
        }
    }
}

bool guide_init(struct guide *guide, const struct beam_request *request, int16_t **own_scores) {
    const struct board *board = request->board;
    const struct pace *pace = request->pace;
    int longer = board->width > board->height ? board->width : board->height;
    *guide = (struct guide){.width = board->width,
                            .cells = board_cells(board),
                            .is_multi = pace->metric == TAQUIN_METRIC_MULTI,
                            .noise = pace->noise,
                            .noise_mask = NOISE_STEPS - 1};
    if (longer <= NETWORK_MAX_SIDE) {
        struct network network = network_for(longer);
        guide->width = network.side;
        guide->cells = network.side * network.side;
        guide->rows = network.rows;
        guide->reversal_cost = network_reversal_cost(network.side);
        guide->direct = network.direct;
        guide->noise_mask = pace->noise ? NETWORK_SCALE / 2 - 1 : 0;
    } else {
        guide->direct = *own_scores =
            calloc((size_t)guide->cells, (size_t)guide->cells * sizeof(int16_t));
        if (!*own_scores) return false;
        guide->reversal_cost = NOISE_STEPS * REVERSAL_SCORE;
        fill_scores(board, *own_scores);
    }
    size_t head_bytes = offsetof(struct beam_node, tiles) + (size_t)guide->cells;
    guide->sums_offset = (head_bytes + NODE_ALIGNMENT - 1) / NODE_ALIGNMENT * NODE_ALIGNMENT;
    guide->node_bytes = guide->sums_offset + (guide->rows ? NETWORK_UNITS * sizeof(int16_t) : 0);
    for (int step = 0; step < STEP_COUNT; step++)
        guide->offsets[step] = step_offset(step, guide->width);
    fill_reach(guide, board);
    grid_init(&guide->grid, guide->width, guide->cells);
    return true;
}

void guide_place(const struct guide *guide, const struct board *board, struct beam_node *node) {
    for (int cell = 0; cell < guide->cells; cell++) node->tiles[cell] = (uint8_t)cell;
    for (int cell = 0; cell < board_cells(board); cell++)
        node->tiles[grid_cell(guide, board, cell)] =
            (uint8_t)grid_cell(guide, board, board->tiles[cell]);
    node->blank = (uint8_t)grid_cell(guide, board, board->blank);
}

double guide_moves_left(const struct guide *guide, const struct beam_node *node, int32_t score) {
    double moves = score > 0 ? (double)score / NETWORK_SCALE : 0;
    if (!guide->rows) {
        int width = guide->width;
        int scatter = 0;
        for (int cell = 0; cell < guide->cells; cell++)
            scatter += abs(cell % width - node->tiles[cell] % width) +
                       abs(cell / width - node->tiles[cell] / width);
        moves = 1.2 * scatter + 2 * guide->cells;
    }
    return moves * (guide->is_multi ? 0.7 : 1.05) + 4;
}
