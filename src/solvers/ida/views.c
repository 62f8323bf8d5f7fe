#include "solvers/ida/views.h"

#include <string.h>

static uint32_t lookup_word(const struct pdb_set *pdb_set, const struct pdb *pattern) {
    uint32_t slot = 0;
    while (pdb_set->indexes[slot] != pattern->index) slot++;
    size_t word =
        (size_t)((const uint8_t *)pattern->words - pdb_set->image.bytes) / sizeof(uint32_t);
    return (uint32_t)(word >> LINE_WORD_BITS << LOOKUP_LINE_SHIFT) | slot;
}

/* Measures the steps from a cell that has room for each. */
static uint32_t offsets_in(const struct reflection *reflection, const struct board *board) {
    uint32_t offsets = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        int offset = step_offset(step, board->width);
        int cell = offset > 0 ? 0 : board_cells(board) - 1;
        offsets |=
            ((uint32_t)(reflection->cells[cell + offset] - reflection->cells[cell]) & CELL_MASK)
            << 8 * step;
    }
    return offsets;
}

static void add_reflection(struct views *views, const struct pdb_set *pdb_set,
                           const struct board *board, const struct reflection *reflection) {
    const struct partition *partition = reflection->partition;
    bool is_multi = partition->layout->metric == TAQUIN_METRIC_MULTI;
    uint8_t tiles[PDB_MAX_CELLS];
    for (int cell = 0; cell < board_cells(board); cell++)
        tiles[reflection->cells[cell]] = reflection->cells[board->tiles[cell]];
    for (int i = 0; i < partition->pattern_count; i++) {
        uint32_t place = is_multi ? 0 : (uint32_t)i;
        if (place == 0 && views->count == MAX_REFLECTIONS) return;
        if (place == 0)
            views->list[views->count++] = (struct view){.offsets = offsets_in(reflection, board),
                                                        .blank = reflection->cells[board->blank]};
        struct view *view = &views->list[views->count - 1];
        const struct pdb *pattern = partition->patterns[i];
        struct placement placement = pdb_placement(pattern, tiles);
        view->lookups[place] = lookup_word(pdb_set, pattern);
        view->orders[place] = placement.order;
        for (int plane = 0; plane < MAX_PLANES; plane++)
            if (is_multi || place >> plane & 1) view->planes[plane] |= placement.cells;
        if (place >= views->patterns) views->patterns = place + 1;
        view->measurements[view->pattern_count++] = (struct measurement){
            .pattern = pattern, .placement = placement, .blank = (int)view->blank};
    }
}

void views_find(struct views *views, const struct pdb_set *pdb_set, const struct board *board,
                taquin_metric metric) {
    struct reflection reflections[MAX_REFLECTIONS];
    views->count = views->measured = views->patterns = 0;
    for (int i = 0, count = reflections_find(pdb_set, board, metric, reflections); i < count; i++)
        add_reflection(views, pdb_set, board, &reflections[i]);
}

void views_measure(struct views *views, uint32_t count) {
    while (views->measured < count) {
        /* As many patterns as can be walked at once. */
        struct measurement together[MAX_MEASUREMENTS];
        struct view *first = &views->list[views->measured];
        uint32_t patterns = 0;
        for (; views->measured < count &&
               patterns + views->list[views->measured].pattern_count <= MAX_MEASUREMENTS;
             views->measured++) {
            const struct view *view = &views->list[views->measured];
            memcpy(together + patterns, view->measurements, view->pattern_count * sizeof *together);
            patterns += view->pattern_count;
        }
        pdb_measure(together, (int)patterns);
        const struct measurement *result = together;
        for (struct view *view = first; view < views->list + views->measured; view++)
            for (uint32_t place = 0; place < view->pattern_count; place++, result++) {
                view->orders[place] |= (uint32_t)result->distance << ORDER_DISTANCE_SHIFT;
                view->sum += (uint32_t)result->distance;
            }
    }
}
