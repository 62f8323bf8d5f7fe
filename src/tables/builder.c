/* The search keeps each row as a string of bits, one a column. A level's row is gathered from the
 * rows next to it: whole words at a time for moves that keep the order, bit by bit for the others.
 * Only one task writes a row, so threads need no locks. */
#include "tables/builder.h"

#include "core/pages.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ROW_WORDS = 40320 / 64, TASK_BITS = 1 << 21 };

struct row {
    uint32_t cells;
    uint8_t blank;
    uint32_t seen_count, level_counts[2];
};

struct build {
    const struct space *space;
    struct budget *budget;
    size_t row_words, rows_per_task, matrix_bytes;
    struct row *rows;
    uint16_t *shifted; /* [from][to][column] */
    uint64_t *seen;
    uint64_t *levels[2]; /* by the depth's parity; a row is stale when its count is 0 */
    uint64_t *planes[2]; /* the bits that the table keeps */
    uint64_t *table;
    int depth;
    _Atomic uint64_t reached;
    atomic_bool stopped;
};

static uint16_t *shift_map(const struct build *build, int from, int to) {
    return build->shifted + (size_t)(from * build->space->tiles + to) * build->space->column_count;
}

static void fill_shift_maps(struct build *build) {
    const struct space *space = build->space;
    for (uint32_t column = 0; column < space->column_count; column++) {
        uint32_t order = space_order_of(space, column);
        for (int from = 0; from < space->tiles; from++)
            for (int to = 0; to < space->tiles; to++)
                shift_map(build, from, to)[column] = (uint16_t)space_column(
                    space, order_shifted(order, (uint32_t)from, (uint32_t)to));
    }
}

static void list_rows(struct build *build) {
    const struct space *space = build->space;
    int cell_count = space->width * space->height;
    for (uint32_t cells = (1U << space->tiles) - 1; cells >> cell_count == 0;
         cells = cells_after(cells))
        for (uint32_t blank = 0; blank < (uint32_t)cell_count; blank++)
            if (!(cells >> blank & 1))
                build->rows[space_row(space, space->metric, cells, blank)] =
                    (struct row){.cells = cells, .blank = (uint8_t)blank};
}

/* Adds to `gathered` the columns that reach `source` by the edge, walking from the source back. */
static void gather_back(const struct build *build, const struct edge *edge, const uint64_t *source,
                        uint64_t *gathered) {
    const uint16_t *maps[SPACE_MAX_SHIFTS] = {0};
    int count = edge->shift_count;
    for (int i = 0; i < count; i++)
        maps[count - 1 - i] = shift_map(build, edge->shifts[i].to, edge->shifts[i].from);
    for (size_t word = 0; word < build->row_words; word++)
        for (uint64_t bits = source[word]; bits; bits &= bits - 1) {
            size_t column = word * 64 + (size_t)__builtin_ctzll(bits);
            for (int i = 0; i < count; i++) column = maps[i][column];
            gathered[column / 64] |= UINT64_C(1) << column % 64;
        }
}

/* The same by trying each column that is still open, which is faster when few are. */
static void gather_forth(const struct build *build, const struct edge *edge, const uint64_t *source,
                         const uint64_t *seen, uint64_t *gathered) {
    const uint16_t *maps[SPACE_MAX_SHIFTS] = {0};
    int count = edge->shift_count;
    for (int i = 0; i < count; i++)
        maps[i] = shift_map(build, edge->shifts[i].from, edge->shifts[i].to);
    for (size_t word = 0; word < build->row_words; word++) {
        uint64_t found = 0;
        for (uint64_t bits = ~(seen[word] | gathered[word]); bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            size_t column = word * 64 + (size_t)bit;
            if (column >= build->space->column_count) break;
            for (int i = 0; i < count; i++) column = maps[i][column];
            found |= (source[column / 64] >> column % 64 & 1) << bit;
        }
        gathered[word] |= found;
    }
}

/* False when no neighbour has anything in the last level. */
static bool gather_row(const struct build *build, size_t number, uint64_t *gathered) {
    const struct row *row = &build->rows[number];
    const struct space *space = build->space;
    int last = (build->depth - 1) % 2;
    struct edge edges[SPACE_MAX_EDGES];
    int count = space_edges(space, row->cells, row->blank, edges);
    bool any = false;
    for (int shifting = 0; shifting < 2; shifting++)
        for (const struct edge *edge = edges; edge < edges + count; edge++) {
            if ((edge->shift_count > 0) != shifting) continue;
            size_t other = space_row(space, space->metric, edge->cells, edge->blank);
            uint32_t source_count = build->rows[other].level_counts[last];
            if (source_count == 0) continue;
            if (!any) memset(gathered, 0, build->row_words * sizeof *gathered);
            any = true;
            const uint64_t *source = build->levels[last] + other * build->row_words;
            if (!shifting)
                for (size_t word = 0; word < build->row_words; word++)
                    gathered[word] |= source[word];
            else if (space->column_count - row->seen_count < 2 * source_count)
                gather_forth(build, edge, source, build->seen + number * build->row_words,
                             gathered);
            else
                gather_back(build, edge, source, gathered);
        }
    return any;
}

/* Enters the columns that are new, and returns their number. */
static uint32_t enter_row(struct build *build, size_t number, uint64_t *gathered) {
    size_t start = number * build->row_words;
    uint64_t *seen = build->seen + start;
    uint32_t count = 0;
    for (size_t word = 0; word < build->row_words; word++) {
        gathered[word] &= ~seen[word];
        seen[word] |= gathered[word];
        count += (uint32_t)__builtin_popcountll(gathered[word]);
    }
    if (count == 0) return 0;
    memcpy(build->levels[build->depth % 2] + start, gathered, build->row_words * sizeof *gathered);
    size_t planes = pattern_planes(build->space->metric);
    for (size_t plane = 0; plane < planes; plane++) {
        if (!(build->depth >> (2 - planes + plane) & 1)) continue;
        uint64_t *kept = build->planes[plane] + start;
        for (size_t word = 0; word < build->row_words; word++) kept[word] |= gathered[word];
    }
    return count;
}

static bool is_stopped(struct build *build) {
    if (!build->stopped && budget_poll(build->budget, 0)) build->stopped = true;
    return build->stopped;
}

static void expand_rows(void *context, size_t task, int member) {
    (void)member;
    struct build *build = context;
    if (is_stopped(build)) return;
    size_t end = (task + 1) * build->rows_per_task;
    uint64_t reached = 0;
    for (size_t number = task * build->rows_per_task; number < end; number++) {
        if (number >= build->space->row_count) break;
        struct row *row = &build->rows[number];
        uint64_t gathered[MAX_ROW_WORDS];
        bool is_open = row->seen_count < build->space->column_count;
        uint32_t count =
            is_open && gather_row(build, number, gathered) ? enter_row(build, number, gathered) : 0;
        row->level_counts[build->depth % 2] = count;
        row->seen_count += count;
        reached += count;
    }
    build->reached += reached;
}

static void transpose_block(uint64_t block[64]) {
    uint64_t mask = UINT32_MAX;
    for (int span = 32; span > 0; span /= 2, mask ^= mask << span)
        for (int i = 0; i < 64; i = (i + span + 1) & ~span) {
            uint64_t differ = (block[i] >> span ^ block[i + span]) & mask;
            block[i] ^= differ << span;
            block[i + span] ^= differ;
        }
}

/* Writes 64 rows into the table, which lies column by column. */
static void store_rows(void *context, size_t task, int member) {
    (void)member;
    struct build *build = context;
    if (is_stopped(build)) return;
    const struct space *space = build->space;
    size_t planes = pattern_planes(space->metric);
    for (size_t word = 0; word < build->row_words; word++)
        for (size_t plane = 0; plane < planes; plane++) {
            uint64_t block[64];
            for (size_t i = 0; i < 64; i++)
                block[i] = build->planes[plane][(task * 64 + i) * build->row_words + word];
            transpose_block(block);
            for (size_t i = 0; i < 64 && word * 64 + i < space->column_count; i++)
                build->table[((word * 64 + i) * (space->row_bits / 64) + task) * planes + plane] =
                    block[i];
        }
}

static void search(struct build *build, const struct pattern *pattern, struct crew *crew,
                   const struct build_progress *progress) {
    const struct space *space = build->space;
    size_t goal = space_row(space, space->metric, pattern->homes, (uint32_t)pattern->blank_home);
    build->seen[goal * build->row_words] = build->levels[0][goal * build->row_words] = 1;
    build->rows[goal].seen_count = build->rows[goal].level_counts[0] = 1;
    build->reached = 1;
    size_t tasks = (space->row_count + build->rows_per_task - 1) / build->rows_per_task;
    for (uint64_t before = 0; build->reached > before && !build->stopped;) {
        before = build->reached;
        build->depth++;
        crew_run(crew, tasks, expand_rows, build);
        progress->report(progress->context,
                         (double)build->reached / space->row_count / space->column_count);
    }
}

taquin_code pattern_build(const struct pattern *pattern, uint64_t *words, struct crew *crew,
                          const struct build_progress *progress) {
    const struct space *space = pattern->space;
    struct build build = {.space = space, .budget = crew->budget};
    build.table = words;
    build.row_words = (space->column_count + 63) / 64;
    build.rows_per_task = TASK_BITS / 64 / (build.row_words + 8);
    build.matrix_bytes = space->row_bits * build.row_words * sizeof(uint64_t);
    build.rows = calloc(space->row_count, sizeof *build.rows);
    build.shifted =
        calloc((size_t)space->tiles * (size_t)space->tiles * space->column_count, sizeof(uint16_t));
    size_t search_bytes = 3 * build.matrix_bytes;
    size_t plane_bytes = pattern_planes(space->metric) * build.matrix_bytes;
    build.seen = pages_allocate(search_bytes);
    build.planes[0] = pages_allocate(plane_bytes);
    bool has_memory = build.rows && build.shifted && build.seen && build.planes[0];
    if (has_memory) {
        size_t matrix_words = build.matrix_bytes / sizeof(uint64_t);
        build.levels[0] = build.seen + matrix_words;
        build.levels[1] = build.seen + 2 * matrix_words;
        build.planes[1] = build.planes[0] + matrix_words;
        fill_shift_maps(&build);
        list_rows(&build);
        search(&build, pattern, crew, progress);
    }
    pages_free(build.seen, search_bytes);
    if (has_memory) crew_run(crew, space->row_bits / 64, store_rows, &build);
    pages_free(build.planes[0], plane_bytes);
    free(build.shifted);
    free(build.rows);
    if (!has_memory) return TAQUIN_OUT_OF_MEMORY;
    return build.stopped ? TAQUIN_STOPPED : TAQUIN_OK;
}
