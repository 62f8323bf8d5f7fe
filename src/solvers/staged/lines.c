#include "solvers/staged/lines.h"

#include <stdlib.h>

enum { RING_CELLS = 8, NO_WAY = 99, LAST_CELLS = 6, LAST_ARRANGEMENTS = 360 };

/* A line's last two tiles go in together, inside a window of two cells by three. */
static const struct placing line_end = {2, 3, 0, -1, 2, {0, 1}};

struct point {
    int x, y;
};

static const struct point step_moves[STEP_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* The open rectangle, turned so that the line is its top row and is filled from the left. Points
 * and steps in this file are as seen in that view. It is at least three cells deep. */
struct view {
    struct site *site;
    int length, depth;
    int origin;              /* the board's cell at (0, 0) */
    int steps[STEP_COUNT];   /* each step as the board sees it */
    int offsets[STEP_COUNT]; /* and what it adds to a cell */
    int free_from, free_to;  /* the cells of the line that the blank may enter */
    struct point blank;
    const uint8_t *line_end_table;
};

static int cell_at(const struct view *view, int x, int y) {
    return view->origin + x * view->offsets[TAQUIN_EAST] + y * view->offsets[TAQUIN_SOUTH];
}

static struct point point_of(const struct view *view, int cell) {
    int width = view->site->board.width;
    int across = abs(cell % width - view->origin % width);
    int down = abs(cell / width - view->origin / width);
    bool is_row = abs(view->offsets[TAQUIN_EAST]) == 1;
    return is_row ? (struct point){across, down} : (struct point){down, across};
}

static struct point beside(struct point point, int step) {
    return (struct point){point.x + step_moves[step].x, point.y + step_moves[step].y};
}

static bool is_free(const struct view *view, struct point point) {
    if (point.y == 0) return point.x >= view->free_from && point.x < view->free_to;
    return point.y > 0 && point.y < view->depth && point.x >= 0 && point.x < view->length;
}

static void move_blank(struct view *view, int step) {
    site_step(view->site, view->steps[step], view->offsets[step]);
    view->blank = beside(view->blank, step);
}

/* The ring is the eight cells around a tile, numbered clockwise from the one above it. */
static const struct point ring[RING_CELLS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                              {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

static int ring_distance(const struct view *view, struct point tile, int from, int to, int turn) {
    int distance = 0;
    for (; from != to; distance++) {
        from = (from + turn) & (RING_CELLS - 1);
        if (!is_free(view, (struct point){tile.x + ring[from].x, tile.y + ring[from].y}))
            return NO_WAY;
    }
    return distance;
}

/* Brings the blank to one side of a tile without moving that tile. */
static void approach(struct view *view, struct point tile, int side) {
    static const int ring_places[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    static const int clockwise_steps[RING_CELLS] = {1, 2, 2, 3, 3, 0, 0, 1};
    struct point target = beside(tile, side);
    while (abs(view->blank.x - tile.x) > 1 || abs(view->blank.y - tile.y) > 1) {
        int sideways = target.x > view->blank.x ? TAQUIN_EAST : TAQUIN_WEST;
        if (target.x != view->blank.x && is_free(view, beside(view->blank, sideways)))
            move_blank(view, sideways);
        else
            move_blank(view, target.y < view->blank.y ? TAQUIN_NORTH : TAQUIN_SOUTH);
    }
    int place = ring_places[view->blank.y - tile.y + 1][view->blank.x - tile.x + 1];
    int last = 2 * side;
    bool clockwise =
        ring_distance(view, tile, place, last, 1) <= ring_distance(view, tile, place, last, -1);
    while (place != last) {
        int next = (place + (clockwise ? 1 : -1)) & (RING_CELLS - 1);
        move_blank(view, clockwise ? clockwise_steps[place] : step_opposite(clockwise_steps[next]));
        place = next;
    }
}

/* Roughly the blank's way to one side of a tile. */
static int approach_cost(const struct view *view, struct point tile, int side) {
    struct point target = beside(tile, side);
    int across = abs(target.x - view->blank.x);
    int down = abs(target.y - view->blank.y);
    return across + down + (across + down == 2 && across != down ? 2 : 0);
}

/* Moves a tile one cell towards a target that is not below it. The cheaper side alternates, which
 * makes a staircase: three steps a cell, where a straight line takes five. */
static struct point advance(struct view *view, struct point tile, struct point target) {
    int side = target.x > tile.x ? TAQUIN_EAST : TAQUIN_WEST;
    bool may_rise = tile.y > target.y && is_free(view, beside(tile, TAQUIN_NORTH));
    if (tile.x == target.x ||
        (may_rise && approach_cost(view, tile, TAQUIN_NORTH) < approach_cost(view, tile, side)))
        side = TAQUIN_NORTH;
    approach(view, tile, side);
    move_blank(view, step_opposite(side));
    return beside(tile, side);
}

static struct point find_tile(const struct view *view, int tile) {
    return point_of(view, view->site->places[tile]);
}

static void carry_to_line(struct view *view, int tile, int x) {
    for (struct point at = find_tile(view, tile); at.x != x || at.y != 0;)
        at = advance(view, at, (struct point){x, 0});
}

/* The cell of a point in the window at the line's end, or -1 outside it. */
static int end_cell(const struct view *view, struct point point) {
    int x = point.x - (view->length - line_end.width);
    return x >= 0 && point.y < line_end.height ? point.y * line_end.width + x : -1;
}

/* Gathers both tiles and the blank in the window, with the first tile parked in the corner. */
static void gather_at_end(struct view *view, const uint16_t tiles[2]) {
    carry_to_line(view, tiles[0], view->length - 1);
    view->free_to--;
    struct point second = find_tile(view, tiles[1]);
    while (end_cell(view, second) < 0)
        second = advance(view, second, (struct point){view->length - 2, 1});
    if (end_cell(view, view->blank) < 0)
        approach(view, second, second.y == 2 ? TAQUIN_NORTH : TAQUIN_SOUTH);
}

static void finish_line_end(struct view *view, const uint16_t tiles[2]) {
    const uint16_t *places = view->site->places;
    if (places[tiles[0]] == tiles[0] && places[tiles[1]] == tiles[1]) return;
    if (end_cell(view, find_tile(view, tiles[0])) < 0 ||
        end_cell(view, find_tile(view, tiles[1])) < 0 || end_cell(view, view->blank) < 0)
        gather_at_end(view, tiles);
    uint8_t cells[PLACING_MAX_TILES] = {(uint8_t)end_cell(view, find_tile(view, tiles[0])),
                                        (uint8_t)end_cell(view, find_tile(view, tiles[1]))};
    uint8_t steps[PLACING_MAX_STEPS];
    int blank = end_cell(view, view->blank);
    size_t count = placing_steps(&line_end, view->line_end_table, blank, cells, steps);
    for (size_t i = 0; i < count; i++) move_blank(view, steps[i]);
}

static void finish_line(struct view *view) {
    for (; view->free_from < view->length - 2; view->free_from++) {
        uint16_t tile = (uint16_t)cell_at(view, view->free_from, 0);
        carry_to_line(view, tile, view->free_from);
        site_end_stage(view->site, &tile, 1);
    }
    uint16_t tiles[2] = {(uint16_t)cell_at(view, view->length - 2, 0),
                         (uint16_t)cell_at(view, view->length - 1, 0)};
    finish_line_end(view, tiles);
    site_end_stage(view->site, tiles, 2);
}

/* The view whose east and south are the board's steps `along` and `inward`. */
static struct view view_of(struct site *site, int along, int inward) {
    const struct rectangle *open = &site->open;
    bool is_row = step_moves[along].x != 0;
    int x = open->left + (along == TAQUIN_WEST || inward == TAQUIN_WEST ? open->width - 1 : 0);
    int y = open->top + (along == TAQUIN_NORTH || inward == TAQUIN_NORTH ? open->height - 1 : 0);
    struct view view = {
        .site = site,
        .length = is_row ? open->width : open->height,
        .depth = is_row ? open->height : open->width,
        .origin = y * site->board.width + x,
        .steps = {step_opposite(inward), along, inward, step_opposite(along)},
    };
    for (int step = 0; step < STEP_COUNT; step++) {
        struct point move = step_moves[view.steps[step]];
        view.offsets[step] = move.y * site->board.width + move.x;
    }
    view.free_to = view.length;
    view.blank = point_of(&view, site->board.blank);
    return view;
}

/* Picks the next line, on the side farther from the blank's home, and takes it off the open
 * rectangle. */
static struct view take_line(struct site *site, enum line_order order) {
    struct rectangle *open = &site->open;
    bool is_row = order == LINES_ROWS_FIRST ? open->height > 2 : open->height >= open->width;
    int *first = is_row ? &open->top : &open->left;
    int *depth = is_row ? &open->height : &open->width;
    int width = site->board.width;
    int home = (is_row ? site->board.goal_blank / width : site->board.goal_blank % width) - *first;
    bool from_first = order == LINES_ROWS_FIRST ? home > 0 : 2 * home >= *depth - 1;
    int along = is_row ? TAQUIN_EAST : TAQUIN_SOUTH;
    int inward = is_row ? TAQUIN_SOUTH : TAQUIN_EAST;
    if (!from_first) inward = step_opposite(inward);
    struct view view = view_of(site, along, inward);
    if (order == LINES_SHORTEST && 2 * view.blank.x > view.length)
        view = view_of(site, step_opposite(along), inward);
    *first += from_first;
    --*depth;
    return view;
}

void lines_peel(struct site *site, enum line_order order, int max_cells) {
    uint8_t table[PLACING_SMALL_BYTES];
    uint32_t queue[LAST_ARRANGEMENTS];
    placing_fill(&line_end, table, queue);
    while (site->open.width * site->open.height > max_cells) {
        struct view view = take_line(site, order);
        view.line_end_table = table;
        finish_line(&view);
    }
}

void lines_finish(struct site *site, enum line_order order) {
    lines_peel(site, order, LAST_CELLS);
    struct placing last = {.width = site->open.width,
                           .height = site->open.height,
                           .blank_home = site_to_open(site, site->board.goal_blank)};
    /* Parity puts the last two tiles right. */
    for (int cell = 0; last.tile_count < last.width * last.height - 3; cell++)
        if (cell != last.blank_home) last.homes[last.tile_count++] = (uint8_t)cell;
    uint8_t table[PLACING_SMALL_BYTES];
    uint32_t queue[LAST_ARRANGEMENTS];
    placing_fill(&last, table, queue);
    site_place(site, &last, table);
    site_end_last_stage(site);
}
