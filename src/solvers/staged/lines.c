/* Row-by-row reduction, as people solve it, in O(n^3) moves on n by n (Parberry, 1995). Each tile
 * of an outer line is carried home; the last two go in together; a table ends the last six cells.
 *
 * Invariant: the blank never enters a finished line, nor the finished part of the current one. */
#include "solvers/staged/lines.h"

#include "core/symmetry.h"
#include "solvers/staged/relabel.h"

#include <stdlib.h>

enum { RING_CELLS = 8, NO_WAY = 99, LAST_CELLS = 6, LAST_ARRANGEMENTS = 360 };
/* Under an open goal, a cell looks so far for another tile that it could take. */
enum { RELABEL_REACH = 8 };

/* A line's last two tiles go in together, inside a window of two cells by three. */
static const struct placing line_end = {
    .width = 2, .height = 3, .blank_home = PLACING_ANYWHERE, .tile_count = 2, .homes = {0, 1}};

struct line_point {
    int x, y;
};

static const struct line_point step_moves[STEP_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* The line being finished, with the open rectangle mirrored so that it is the top row and is filled
 * from the left. Points and steps in this file are in that image, which is at least three cells
 * deep. The symmetry is worked into `steps` and `offsets` once, so a move pays nothing for it. */
struct line {
    struct partial *partial;
    int length, depth;
    int origin;              /* the board's cell at (0, 0) */
    int steps[STEP_COUNT];   /* each step as the board sees it */
    int offsets[STEP_COUNT]; /* and what it adds to a cell */
    int free_from, free_to;  /* the cells of the line that the blank may enter */
    struct line_point blank;
    const uint8_t *line_end_table;
};

static int cell_at(const struct line *line, int x, int y) {
    return line->origin + x * line->offsets[TAQUIN_EAST] + y * line->offsets[TAQUIN_SOUTH];
}

static struct line_point point_of(const struct line *line, int cell) {
    int width = line->partial->board.width;
    int across = abs(cell % width - line->origin % width);
    int down = abs(cell / width - line->origin / width);
    bool is_row = abs(line->offsets[TAQUIN_EAST]) == 1;
    return is_row ? (struct line_point){across, down} : (struct line_point){down, across};
}

static struct line_point beside(struct line_point point, int step) {
    return (struct line_point){point.x + step_moves[step].x, point.y + step_moves[step].y};
}

static bool is_free(const struct line *line, struct line_point point) {
    if (point.y == 0) return point.x >= line->free_from && point.x < line->free_to;
    return point.y > 0 && point.y < line->depth && point.x >= 0 && point.x < line->length;
}

static void move_blank(struct line *line, int step) {
    partial_step(line->partial, line->steps[step], line->offsets[step]);
    line->blank = beside(line->blank, step);
}

/* The ring is the eight cells around a tile, numbered clockwise from the one above it. */
static const struct line_point ring[RING_CELLS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

/* The steps round the ring, clockwise for a `turn` of 1 and anticlockwise for -1; or NO_WAY. */
static int ring_distance(const struct line *line, struct line_point tile, int from, int to,
                         int turn) {
    int distance = 0;
    for (; from != to; distance++) {
        from = (from + turn) & (RING_CELLS - 1);
        if (!is_free(line, (struct line_point){tile.x + ring[from].x, tile.y + ring[from].y}))
            return NO_WAY;
    }
    return distance;
}

/* Brings the blank to one side of a tile without moving that tile. */
static void approach(struct line *line, struct line_point tile, int side) {
    static const int ring_places[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    static const int clockwise_steps[RING_CELLS] = {1, 2, 2, 3, 3, 0, 0, 1};
    struct line_point target = beside(tile, side);
    while (abs(line->blank.x - tile.x) > 1 || abs(line->blank.y - tile.y) > 1) {
        int sideways = target.x > line->blank.x ? TAQUIN_EAST : TAQUIN_WEST;
        if (target.x != line->blank.x && is_free(line, beside(line->blank, sideways)))
            move_blank(line, sideways);
        else
            move_blank(line, target.y < line->blank.y ? TAQUIN_NORTH : TAQUIN_SOUTH);
    }
    int place = ring_places[line->blank.y - tile.y + 1][line->blank.x - tile.x + 1];
    int last = 2 * side;
    bool clockwise =
        ring_distance(line, tile, place, last, 1) <= ring_distance(line, tile, place, last, -1);
    while (place != last) {
        int next = (place + (clockwise ? 1 : -1)) & (RING_CELLS - 1);
        move_blank(line, clockwise ? clockwise_steps[place] : step_opposite(clockwise_steps[next]));
        place = next;
    }
}

/* Roughly the blank's way to one side of a tile. From the opposite side it must go round. */
static int approach_cost(const struct line *line, struct line_point tile, int side) {
    struct line_point target = beside(tile, side);
    int across = abs(target.x - line->blank.x);
    int down = abs(target.y - line->blank.y);
    return across + down + (across + down == 2 && across != down ? 2 : 0);
}

/* Moves a tile one cell towards a target that is not below it. The cheaper side alternates, which
 * makes a staircase: three steps a cell, where a straight line takes five. */
static struct line_point advance(struct line *line, struct line_point tile,
                                 struct line_point target) {
    int side = target.x > tile.x ? TAQUIN_EAST : TAQUIN_WEST;
    bool may_rise = tile.y > target.y && is_free(line, beside(tile, TAQUIN_NORTH));
    if (tile.x == target.x ||
        (may_rise && approach_cost(line, tile, TAQUIN_NORTH) < approach_cost(line, tile, side)))
        side = TAQUIN_NORTH;
    approach(line, tile, side);
    move_blank(line, step_opposite(side));
    return beside(tile, side);
}

static struct line_point find_tile(const struct line *line, int tile) {
    return point_of(line, line->partial->places[tile]);
}

static void carry_to_line(struct line *line, int tile, int x) {
    for (struct line_point at = find_tile(line, tile); at.x != x || at.y != 0;)
        at = advance(line, at, (struct line_point){x, 0});
}

/* The cell of a point in the window at the line's end, or -1 outside it. */
static int end_cell(const struct line *line, struct line_point point) {
    int x = point.x - (line->length - line_end.width);
    return x >= 0 && point.y < line_end.height ? point.y * line_end.width + x : -1;
}

/* Gathers both tiles and the blank in the window, with the first tile parked in the corner. */
static void gather_at_end(struct line *line, const uint16_t tiles[2]) {
    carry_to_line(line, tiles[0], line->length - 1);
    line->free_to--;
    struct line_point second = find_tile(line, tiles[1]);
    while (end_cell(line, second) < 0)
        second = advance(line, second, (struct line_point){line->length - 2, 1});
    if (end_cell(line, line->blank) < 0)
        approach(line, second, second.y == 2 ? TAQUIN_NORTH : TAQUIN_SOUTH);
}

static void finish_line_end(struct line *line, const uint16_t tiles[2]) {
    const uint16_t *places = line->partial->places;
    if (places[tiles[0]] == tiles[0] && places[tiles[1]] == tiles[1]) return;
    if (end_cell(line, find_tile(line, tiles[0])) < 0 ||
        end_cell(line, find_tile(line, tiles[1])) < 0 || end_cell(line, line->blank) < 0)
        gather_at_end(line, tiles);
    uint8_t cells[PLACING_MAX_TILES] = {(uint8_t)end_cell(line, find_tile(line, tiles[0])),
                                        (uint8_t)end_cell(line, find_tile(line, tiles[1]))};
    uint8_t steps[PLACING_MAX_STEPS];
    int blank = end_cell(line, line->blank);
    size_t count = placing_steps(&line_end, line->line_end_table, blank, cells, steps);
    for (size_t i = 0; i < count; i++) move_blank(line, steps[i]);
}

/* Offers the line's cell `x` the tiles around it, the nearest first, but none that the cells before
 * it have been given. One from the line itself comes before one from below, since fetching it
 * pushes the tile in the way off the line. */
static void take_nearest(struct line *line, int x) {
    int home = cell_at(line, x, 0);
    if (!relabel_is_possible(line->partial, home)) return;
    const uint16_t *tiles = line->partial->board.tiles;
    /* The blank, though, would be driven along the whole line. */
    if (line->partial->board.blank == home &&
        relabel_offer(line->partial, home, cell_at(line, x, 1)))
        return;
    for (int distance = 0; distance <= RELABEL_REACH; distance++)
        for (int across = distance; across >= -distance; across--) {
            struct line_point point = {x + across, distance - abs(across)};
            if (!is_free(line, point)) continue;
            int cell = cell_at(line, point.x, point.y);
            bool is_given = x > 0 && tiles[cell] == cell_at(line, x - 1, 0);
            if (!is_given && relabel_offer(line->partial, home, cell)) return;
        }
}

static void finish_line(struct line *line) {
    for (; line->free_from < line->length - 2; line->free_from++) {
        take_nearest(line, line->free_from);
        uint16_t tile = (uint16_t)cell_at(line, line->free_from, 0);
        carry_to_line(line, tile, line->free_from);
        partial_end_stage(line->partial, &tile, 1);
    }
    uint16_t tiles[2] = {(uint16_t)cell_at(line, line->length - 2, 0),
                         (uint16_t)cell_at(line, line->length - 1, 0)};
    take_nearest(line, line->length - 2);
    take_nearest(line, line->length - 1);
    finish_line_end(line, tiles);
    partial_end_stage(line->partial, tiles, 2);
}

/* The top row of the open rectangle's image under a symmetry. */
static struct line line_of(struct partial *partial, unsigned symmetry) {
    bool is_column = symmetry & SYMMETRY_TRANSPOSE;
    unsigned inverse = symmetry_inverse(symmetry);
    struct line line = {.partial = partial,
                        .length = is_column ? partial->open.height : partial->open.width,
                        .depth = is_column ? partial->open.width : partial->open.height};
    line.origin = partial_from_open(partial, symmetry_cell(inverse, line.length, line.depth, 0));
    for (int step = 0; step < STEP_COUNT; step++) {
        line.steps[step] = symmetry_step(inverse, step);
        line.offsets[step] = step_offset(line.steps[step], partial->board.width);
    }
    line.free_to = line.length;
    line.blank = point_of(&line, partial->board.blank);
    return line;
}

/* Picks the next line, on the side farther from the blank's home, and takes it off the open
 * rectangle. */
static struct line take_line(struct partial *partial, enum line_order order) {
    struct rectangle *open = &partial->open;
    bool is_row = order == LINES_ROWS_FIRST ? open->height > 2 : open->height >= open->width;
    int *first = is_row ? &open->top : &open->left;
    int *depth = is_row ? &open->height : &open->width;
    int width = partial->board.width;
    int home =
        (is_row ? partial->board.goal_blank / width : partial->board.goal_blank % width) - *first;
    bool from_first = order == LINES_ROWS_FIRST ? home > 0 : 2 * home >= *depth - 1;
    unsigned symmetry = is_row ? 0 : SYMMETRY_TRANSPOSE;
    if (!from_first) symmetry |= is_row ? SYMMETRY_FLIP_DOWN : SYMMETRY_FLIP_ACROSS;
    struct line line = line_of(partial, symmetry);
    if (order == LINES_SHORTEST && 2 * line.blank.x > line.length)
        line = line_of(partial, symmetry | (is_row ? SYMMETRY_FLIP_ACROSS : SYMMETRY_FLIP_DOWN));
    *first += from_first;
    --*depth;
    return line;
}

void lines_peel(struct partial *partial, enum line_order order, int max_cells) {
    uint8_t table[PLACING_SMALL_BYTES];
    uint32_t queue[LAST_ARRANGEMENTS];
    placing_fill(&line_end, table, queue);
    while (partial_open_cells(partial) > max_cells) {
        struct line line = take_line(partial, order);
        line.line_end_table = table;
        finish_line(&line);
        if (partial->budget) budget_poll(partial->budget, 0);
    }
}

void lines_finish(struct partial *partial, enum line_order order) {
    lines_peel(partial, order, LAST_CELLS);
    struct placing last = {.width = partial->open.width,
                           .height = partial->open.height,
                           .blank_home = partial_to_open(partial, partial->board.goal_blank)};
    /* Parity puts the last two tiles right. */
    for (int cell = 0; last.tile_count < last.width * last.height - 3; cell++)
        if (cell != last.blank_home) last.homes[last.tile_count++] = (uint8_t)cell;
    uint8_t table[PLACING_SMALL_BYTES];
    uint32_t queue[LAST_ARRANGEMENTS];
    placing_fill(&last, table, queue);
    partial_place(partial, &last, table);
    partial_end_last_stage(partial);
}
