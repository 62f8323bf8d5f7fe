#include "solvers/ida/views.h"

#include "solvers/ida/manhattan.h"

#include <string.h>

static void add_reflection(struct views *views, const struct board *board,
                           const struct reflection *reflection) {
    const struct partition *partition = reflection->partition;
    bool is_multi = partition->layout->metric == TAQUIN_METRIC_MULTI;
    uint8_t tiles[PDB_MAX_CELLS];
    for (int cell = 0; cell < board_cells(board); cell++)
        tiles[reflection->cells[cell]] = reflection->cells[board->tiles[cell]];
    for (int i = 0; i < partition->pattern_count; i++) {
        bool starts_view = is_multi || i == 0;
        if (starts_view && views->count == MAX_REFLECTIONS) return;
        if (starts_view) views->list[views->count++] = (struct view){.reflection = *reflection};
        struct view *view = &views->list[views->count - 1];
        const struct pdb *pattern = partition->patterns[i];
        view->patterns[view->pattern_count++] =
            (struct measurement){.pattern = pattern,
                                 .placement = pdb_placement(pattern, tiles),
                                 .blank = reflection->cells[board->blank]};
        if (view->pattern_count > views->patterns) views->patterns = view->pattern_count;
    }
}

void views_find(struct views *views, const struct pdb_set *pdb_set, const struct board *board,
                taquin_metric metric) {
    struct reflection reflections[MAX_REFLECTIONS];
    views->pdb_set = pdb_set;
    views->count = views->measured = views->patterns = 0;
    for (int i = 0, count = reflections_find(pdb_set, board, metric, reflections); i < count; i++)
        add_reflection(views, board, &reflections[i]);
}

void views_measure(struct views *const *lists, int count, uint32_t most) {
    struct measurement *all[2 * MAX_REFLECTIONS * LAYOUT_MAX_PATTERNS];
    int total = 0;
    for (struct views *const *views = lists; views < lists + count; views++)
        for (uint32_t i = (*views)->measured; i < most && i < (*views)->count; i++)
            for (uint32_t j = 0; j < (*views)->list[i].pattern_count; j++)
                all[total++] = &(*views)->list[i].patterns[j];
    if (total > 0) pdb_measure(all, total);
    for (struct views *const *views = lists; views < lists + count; views++)
        while ((*views)->measured < most && (*views)->measured < (*views)->count) {
            struct view *view = &(*views)->list[(*views)->measured++];
            for (uint32_t j = 0; j < view->pattern_count; j++)
                view->h += (uint32_t)view->patterns[j].distance;
        }
}

/* ---- A view in the kernel's terms ------------------------------------------------------------ */

/* `on_board` has the board's cell for each cell of the view. */
static void describe_pattern(const struct pdb_set *pdb_set, const struct pdb *pattern,
                             const struct point *on_board, struct pattern_places *places,
                             uint32_t place) {
    const struct pdb_index *index = pattern->index;
    places->slots[place] = pdb_set_slot(pdb_set, index);
    places->first_words[place] =
        (uint32_t)(((const uint8_t *)pattern->words - pdb_set->image.bytes) / sizeof(uint32_t));
    places->row_words[place] = index->occupancy_bits / 32 * (uint32_t)pdb_planes(index->metric);
    places->home_rows[place] = places->home_columns[place] = 0;
    for (uint32_t homes = pattern->homes, shift = 0; homes; homes &= homes - 1, shift += 4) {
        struct point home = on_board[__builtin_ctz(homes)];
        places->home_rows[place] |= (uint32_t)home.along[AXIS_DOWN] << shift;
        places->home_columns[place] |= (uint32_t)home.along[AXIS_ACROSS] << shift;
    }
}

/* A placement's order as a node holds it. */
static uint32_t node_order(const struct measurement *measurement) {
    uint32_t order = 0;
    for (int place = 0; place < measurement->pattern->index->tiles; place++)
        order = order << 4 | (measurement->placement.order >> 3 * place & 7);
    return order;
}

void views_install(const struct views *views, uint32_t index, uint32_t number,
                   const struct board *board, struct kernel *kernel, uint32_t *fields) {
    const struct view *view = &views->list[index];
    const uint8_t *seen_as = view->reflection.cells;
    struct point on_board[PDB_MAX_CELLS];
    for (int cell = 0; cell < board_cells(board); cell++)
        on_board[seen_as[cell]] = point_of(board, cell);
    uint32_t *offsets = kernel->view_offsets + 2 * (size_t)number;
    offsets[TAQUIN_NORTH] = (uint32_t)(seen_as[0] - seen_as[board->width]);
    offsets[TAQUIN_EAST] = (uint32_t)(seen_as[1] - seen_as[0]);
    uint32_t patterns = kernel->shape.patterns;
    memset(fields, 0, view_fields(patterns) * sizeof *fields);
    fields[VIEW_CELLS] =
        (uint32_t)seen_as[board->blank] << CELLS_BLANK_SHIFT | number << CELLS_VIEW_SHIFT;
    for (uint32_t i = 0; i < view->pattern_count; i++) {
        const struct measurement *measured = &view->patterns[i];
        describe_pattern(views->pdb_set, measured->pattern, on_board, &kernel->places,
                         number * patterns + i);
        fields[VIEW_ORDERS + i] = node_order(measured);
        fields[VIEW_DISTANCES] |= (uint32_t)measured->distance << 8 * i;
        if (i & 1 || patterns == 1) fields[VIEW_CELLS] |= measured->placement.cells;
        if (i & 2) fields[VIEW_UPPER_CELLS] |= measured->placement.cells;
        if (patterns == MAX_PATTERNS)
            fields[VIEW_MANHATTANS] |= pdb_manhattan(measured->pattern, measured->placement)
                                       << 8 * i;
    }
}
