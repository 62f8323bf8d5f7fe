#include "solvers/staged/staged.h"

#include "solvers/assignment/labelling.h"
#include "solvers/staged/lines.h"
#include "solvers/staged/relabel.h"
#include "tables/catalogue.h"

#include <stdlib.h>

enum { TOP_STAGES = 6, BOTTOM_ARRANGEMENTS = 20160 };

/* The classic 4x4 has a fixed answer: these stages, each as short as it can be. */
#define WHOLE_4X4 .width = 4, .height = 4, .blank_home = PLACING_ANYWHERE
static const struct placing top_stages[TOP_STAGES] = {
    {WHOLE_4X4, .finished_cells = 0, .tile_count = 1, .homes = {0}},
    {WHOLE_4X4, .finished_cells = 1, .tile_count = 1, .homes = {1}},
    {WHOLE_4X4, .finished_cells = 2, .tile_count = 2, .homes = {2, 3}},
    {WHOLE_4X4, .finished_cells = 4, .tile_count = 1, .homes = {4}},
    {WHOLE_4X4, .finished_cells = 5, .tile_count = 1, .homes = {5}},
    {WHOLE_4X4, .finished_cells = 6, .tile_count = 2, .homes = {6, 7}},
};
/* The bottom two rows. Parity puts the last two tiles right. */
static const struct placing bottom_stage = {
    .width = 4, .height = 2, .blank_home = 7, .tile_count = 5, .homes = {0, 1, 2, 3, 4}};

struct classic_tables {
    uint8_t top[TOP_STAGES][PLACING_SMALL_BYTES];
    uint8_t bottom[PLACING_LARGE_BYTES];
    uint32_t queue[BOTTOM_ARRANGEMENTS]; /* here because filling cannot fail */
};

static void fill_classic(void *memory) {
    struct classic_tables *classic = memory;
    for (int stage = 0; stage < TOP_STAGES; stage++)
        placing_fill(&top_stages[stage], classic->top[stage], classic->queue);
    placing_fill(&bottom_stage, classic->bottom, classic->queue);
}

static const struct derived_table classic_kind = {sizeof(struct classic_tables), fill_classic};

static bool solve_classic(taquin_tables *tables, struct partial *partial) {
    void *own = tables ? NULL : malloc(classic_kind.bytes);
    if (own) fill_classic(own);
    const struct classic_tables *classic = tables ? tables_derived(tables, &classic_kind) : own;
    if (!classic) return false;
    for (int stage = 0; stage < TOP_STAGES; stage++) {
        const struct placing *placing = &top_stages[stage];
        const uint16_t tiles[2] = {placing->homes[0], placing->homes[1]};
        partial_place(partial, placing, classic->top[stage]);
        partial_end_stage(partial, tiles, (size_t)placing->tile_count);
    }
    partial->open = (struct rectangle){.top = 2, .width = 4, .height = 2};
    partial_place(partial, &bottom_stage, classic->bottom);
    partial_end_last_stage(partial);
    free(own);
    return true;
}

/* Leaves the stages the first `step_count` steps, and only the tiles that the goal names. A stage
 * with none of those becomes part of the next. */
static void trim_stages(struct stages *stages, const struct board *board, size_t step_count) {
    size_t kept = 0;
    size_t first_step = 0;
    uint16_t *tiles = stages->tiles;
    for (size_t i = 0; i < stages->count; i++) {
        taquin_stage stage = stages->list[i];
        size_t named = 0;
        for (size_t j = 0; j < stage.tile_count; j++)
            if (board_wants(board, stage.tiles[j]) != KIND_ANY) tiles[named++] = stage.tiles[j];
        size_t end = stage.first_step + stage.step_count;
        if (end > step_count) end = step_count;
        if (named == 0 && (i + 1 < stages->count || end == first_step)) continue;
        stages->list[kept++] = (taquin_stage){tiles, named, first_step, end - first_step};
        tiles += named;
        first_step = end;
    }
    stages->count = kept;
}

/* The board's identity must be within reach. */
static bool solve_labelled(taquin_tables *tables, const struct board *board, struct budget *budget,
                           struct path *path, struct stages *stages) {
    struct partial partial;
    bool done =
        partial_open(&partial, board, path, stages) && (!board->open || relabel_begin(&partial));
    partial.budget = budget;
    bool is_classic =
        board->width == 4 && board->height == 4 && board->goal_blank == 15 && !board->open;
    if (done && is_classic) done = solve_classic(tables, &partial);
    if (done && !is_classic) lines_finish(&partial, LINES_ROWS_FIRST);
    partial_close(&partial);
    return done && !path->out_of_memory;
}

bool staged_solve(taquin_tables *tables, const struct board *board, struct budget *budget,
                  struct path *path, struct stages *stages) {
    if (!board->open) return solve_labelled(tables, board, budget, path, stages);
    struct labelling labelling;
    bool done = labelling_choose(&labelling, board, 0) &&
                solve_labelled(tables, &labelling.board, budget, path, stages) &&
                path_stop_at_goal(path, board);
    if (done && stages) trim_stages(stages, board, path->count);
    board_free(&labelling.board);
    return done;
}

void stages_free(struct stages *stages) {
    free(stages->list);
    free(stages->tiles);
    *stages = (struct stages){0};
}
