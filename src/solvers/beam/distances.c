#include "solvers/beam/distances.h"

#include <math.h>

/* How an aim scores distances. The figures come from a stochastic search on seeded boards. */
struct scoring {
    float squares;  /* a tile d steps from home on an axis counts d + squares * (d * d - d) steps */
    float conflict; /* in steps */
    /* The logarithm of the weight rises by this from the blank's corner to the first row and
     * column, so that the board comes right from there. */
    float edge_growth;
};

static const struct scoring SCORINGS[] = {
    [AIM_GOAL] = {0.5F, 3, 0},
    [AIM_SORT] = {1, 2.5F, 0.6F},
    [AIM_LINE] = {0.27F, 3, 1.4F},
};
/* A larger board than this is sorted by squares alone, which is as good there and quicker. */
enum { PLAIN_SORT_CELLS = 1000 };
static const struct scoring PLAIN_SORT = {1, 0, 0};

/* In AIM_LINE the line's first tile weighs more again by LINE_WEIGHT times. That falls by a factor
 * e every LINE_DEPTH lines, and ALONG_LINE such factors along the longer side. */
#define LINE_WEIGHT 4.0F
#define LINE_DEPTH 2.2F
#define ALONG_LINE 1.9F

static uint32_t weighted_tile(const struct evaluator *eval, float edge_growth, int tile) {
    const struct board *board = eval->board;
    if (tile == board->goal_blank || board_wants(board, tile) == KIND_ANY) return NO_TILE;
    int home[2] = {tile / board->width, tile % board->width};
    int axis = evaluator_line_axis(board);
    float longer = (float)(axis ? board->height : board->width) - 1;
    float far = fmaxf((float)(board->height - 1 - home[0]), (float)(board->width - 1 - home[1]));
    float weight = LEAST_WEIGHT * expf(edge_growth * far / longer);
    if (eval->aim == AIM_LINE)
        weight *= 1 + LINE_WEIGHT * expf(-(float)home[!axis] / LINE_DEPTH -
                                         ALONG_LINE * (float)home[axis] / longer);
    return (uint32_t)lrintf(weight) << WEIGHT_SHIFT | (uint32_t)(home[1] << 8 | home[0]);
}

void distances_fill(struct evaluator *eval) {
    const struct board *board = eval->board;
    bool is_plain = eval->aim == AIM_SORT && board_cells(board) > PLAIN_SORT_CELLS;
    struct scoring scoring = is_plain ? PLAIN_SORT : SCORINGS[eval->aim];
    for (int cell = 0; cell < eval->cells; cell++) eval->tiles[cell] = NO_TILE;
    for (int cell = 0; cell < board_cells(board); cell++)
        eval->tiles[evaluator_cell(eval, cell)] =
            weighted_tile(eval, scoring.edge_growth, board->tiles[cell]);
    for (int way = 1; way < board->width || way < board->height; way++)
        eval->way_scores[TAQUIN_MAX_SIDE + way] = eval->way_scores[TAQUIN_MAX_SIDE - way] =
            (int32_t)lrintf(STEP_SCORE * ((float)way + scoring.squares * (float)(way * way - way)));
    /* A conflict's weight is that of two tiles. Under an open goal, two may well be alike. */
    if (!board->open) eval->conflict_score = (int32_t)(scoring.conflict * STEP_SCORE / 2);
}

int64_t distances_score(const struct evaluator *eval) {
    int64_t score = eval->sites[evaluator_cell(eval, eval->board->blank)].blank_score;
    int64_t conflicts_twice = 0;
    for (int cell = 0; cell < eval->cells; cell++) {
        uint32_t tile = eval->tiles[cell];
        for (int axis = 0; tile != NO_TILE && axis < 2; axis++) {
            int place = eval->sites[cell].place[axis];
            score += distances_way(eval, tile, axis, place);
            if (tile_home(tile, axis) == place)
                conflicts_twice += distances_conflicts(eval, eval->tiles + cell, tile, !axis);
        }
    }
    return score + eval->conflict_score * conflicts_twice / 2;
}
