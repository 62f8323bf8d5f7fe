#include "solvers/staged.h"

#include "solvers/staged/lines.h"
#include "tables/catalogue.h"

#include <stdlib.h>

enum { TOP_STAGES = 6, BOTTOM_ARRANGEMENTS = 20160 };

/* The classic 4x4 has a fixed answer: these stages, each as short as it can be. */
static const struct placing top_stages[TOP_STAGES] = {
    {4, 4, 0, -1, 1, {0}}, {4, 4, 1, -1, 1, {1}}, {4, 4, 2, -1, 2, {2, 3}},
    {4, 4, 4, -1, 1, {4}}, {4, 4, 5, -1, 1, {5}}, {4, 4, 6, -1, 2, {6, 7}},
};
/* The bottom two rows. Parity puts the last two tiles right. */
static const struct placing bottom_stage = {4, 2, 0, 7, 5, {0, 1, 2, 3, 4}};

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

static bool solve_classic(taquin_tables *tables, struct site *site) {
    void *own = tables ? NULL : malloc(classic_kind.bytes);
    if (own) fill_classic(own);
    const struct classic_tables *classic = tables ? tables_derived(tables, &classic_kind) : own;
    if (!classic) return false;
    for (int stage = 0; stage < TOP_STAGES; stage++) {
        const struct placing *placing = &top_stages[stage];
        const uint16_t tiles[2] = {placing->homes[0], placing->homes[1]};
        site_place(site, placing, classic->top[stage]);
        site_end_stage(site, tiles, (size_t)placing->tile_count);
    }
    site->open = (struct rectangle){0, 2, 4, 2};
    site_place(site, &bottom_stage, classic->bottom);
    site_end_last_stage(site);
    free(own);
    return true;
}

bool staged_solve(taquin_tables *tables, const struct board *board, struct path *path,
                  struct stages *stages) {
    struct site site;
    bool done = site_open(&site, board, path, stages);
    bool is_classic = board->width == 4 && board->height == 4 && board->goal_blank == 15;
    if (done && is_classic) done = solve_classic(tables, &site);
    if (done && !is_classic) lines_finish(&site, LINES_ROWS_FIRST);
    site_close(&site);
    return done && !path->out_of_memory;
}

void stages_free(struct stages *stages) {
    free(stages->list);
    free(stages->tiles);
    *stages = (struct stages){0};
}
