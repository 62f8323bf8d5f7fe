#include "solvers/staged/rotations.h"

#include <stdlib.h>
#include <string.h>

/* An edge joins two neighbouring cells. Its number is twice its first cell, plus 1 if the other is
 * to the east of that, and not to the south. */
enum { NONE = -1, MOST_NEIGHBOURS = 4 };

struct sorting {
    struct board board; /* with the blank at home, after all exchanges that have been chosen */
    int *places;        /* each tile's cell before the first exchange */
    struct path *path;  /* the real moves */
    struct path trail;  /* from the home to where the blank really is */
    int blank;
    int *visits;     /* how often the trail enters each cell */
    int edge;        /* of the last exchange */
    bool is_pending; /* that exchange waits for a second one */
    bool has_failed; /* a way is blocked, or memory has run out */
    /* For a breadth-first search over cells or edges: */
    int barred[3]; /* cells that it must not enter */
    int target;
    int *queue, *parents;
    /* Ways that it has found: for the blank, from edge to edge, and for a tile. */
    int *walk, *chain, *route;
};

struct graph {
    /* Lists a node's neighbours, and returns their number. */
    int (*list)(const struct sorting *, int node, int neighbours[MOST_NEIGHBOURS]);
    bool (*is_wanted)(const struct sorting *, int node);
};

/* Finds the nearest wanted node, and returns the length of the way there, or NONE. `way` receives
 * its nodes, from `start` on. */
static int find_way(struct sorting *sorting, struct graph graph, int start, int *way) {
    int *queue = sorting->queue;
    int *parents = sorting->parents;
    int count = 1;
    int next = 0;
    parents[queue[0] = start] = start;
    for (; next < count && !graph.is_wanted(sorting, queue[next]); next++) {
        int neighbours[MOST_NEIGHBOURS];
        for (int i = graph.list(sorting, queue[next], neighbours); i-- > 0;)
            if (parents[neighbours[i]] == NONE)
                parents[queue[count++] = neighbours[i]] = queue[next];
    }
    int length = NONE;
    if (next < count) {
        length = 0;
        for (int node = queue[next]; node != start; node = parents[node]) length++;
        for (int i = length, node = queue[next]; i >= 0; i--, node = parents[node]) way[i] = node;
    }
    for (int i = 0; i < count; i++) parents[queue[i]] = NONE;
    return length;
}

static bool is_target(const struct sorting *sorting, int node) {
    return node == sorting->target;
}

static int list_free_cells(const struct sorting *sorting, int cell,
                           int neighbours[MOST_NEIGHBOURS]) {
    const int *barred = sorting->barred;
    int count = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        int other = board_neighbour(&sorting->board, cell, step);
        if (other >= 0 && other != barred[0] && other != barred[1] && other != barred[2])
            neighbours[count++] = other;
    }
    return count;
}

/* A shortest way between two cells that avoids three others. */
static int find_cells(struct sorting *sorting, int from, int to, const int barred[3], int *way) {
    memcpy(sorting->barred, barred, sizeof sorting->barred);
    sorting->target = to;
    int length = find_way(sorting, (struct graph){list_free_cells, is_target}, from, way);
    sorting->has_failed |= length == NONE;
    return length;
}

/* ---- The blank's trail ----------------------------------------------------------------------- */

static int step_between(int from, int to) {
    if (abs(to - from) == 1) return to > from ? TAQUIN_EAST : TAQUIN_WEST;
    return to > from ? TAQUIN_SOUTH : TAQUIN_NORTH;
}

static void shorten_trail(struct sorting *sorting) {
    int step = step_opposite(sorting->trail.steps[--sorting->trail.count]);
    sorting->visits[sorting->blank]--;
    sorting->blank += step_offset(step, sorting->board.width);
    path_push(sorting->path, step);
}

static void extend_trail(struct sorting *sorting, int cell) {
    int step = step_between(sorting->blank, cell);
    struct path *trail = &sorting->trail;
    if (trail->count > 0 && trail->steps[trail->count - 1] == step_opposite(step)) {
        shorten_trail(sorting);
    } else if (path_push(trail, step)) {
        sorting->visits[sorting->blank = cell]++;
        path_push(sorting->path, step);
    }
    sorting->has_failed |= trail->out_of_memory;
}

/* Exchanges the tiles on `first` and `middle`, and then those on `middle` and `last`. */
static void rotate(struct sorting *sorting, int first, int middle, int last) {
    const int *visits = sorting->visits;
    int corner = first + last - middle;
    while (visits[first] + visits[middle] + visits[last] > 0) shorten_trail(sorting);
    int length =
        find_cells(sorting, sorting->blank, corner, (int[]){first, middle, last}, sorting->walk);
    for (int i = 1; i <= length && !sorting->has_failed; i++)
        extend_trail(sorting, sorting->walk[i]);
    const int square[] = {corner, first, middle, last, corner};
    for (int i = 0; i < 4 && !sorting->has_failed; i++)
        path_push(sorting->path, step_between(square[i], square[i + 1]));
}

/* ---- Edges ----------------------------------------------------------------------------------- */

static int second_cell(const struct board *board, int edge) {
    return edge / 2 + (edge % 2 ? 1 : board->width);
}

static int edge_between(int first, int second) {
    return 2 * (first < second ? first : second) + (abs(first - second) == 1);
}

/* The edges that a rotation can pair with this one: those at a right angle to it. The blank cannot
 * get to a corner of the board past two tiles that must stay. */
static int list_partners(const struct sorting *sorting, int edge, int partners[MOST_NEIGHBOURS]) {
    const struct board *board = &sorting->board;
    const int ends[2] = {edge / 2, second_cell(board, edge)};
    int last_cell = board_cells(board) - 1;
    int count = 0;
    for (int i = 0; i < MOST_NEIGHBOURS; i++) {
        int middle = ends[i % 2];
        int last = board_neighbour(board, middle, !(edge % 2) + i / 2 * 2);
        int corner = ends[!(i % 2)] + last - middle;
        bool is_shut_in = corner == 0 || corner == board->width - 1 || corner == last_cell ||
                          corner == last_cell + 1 - board->width;
        if (last < 0 || last == board->goal_blank || (is_shut_in && corner != board->goal_blank))
            continue;
        partners[count++] = edge_between(middle, last);
    }
    return count;
}

static bool has_misplaced(const struct sorting *sorting, int edge) {
    int second = second_cell(&sorting->board, edge);
    return sorting->board.tiles[edge / 2] != edge / 2 || sorting->board.tiles[second] != second;
}

/* Exchanges the tiles on an edge. The real moves are made for two exchanges at once, by a rotation
 * for each link of a chain of edges between them. The exchanges on the inner edges cancel. */
static void exchange(struct sorting *sorting, int edge) {
    const struct board *board = &sorting->board;
    int *chain = sorting->chain;
    int length = 0;
    sorting->target = edge;
    if (sorting->is_pending)
        length = find_way(sorting, (struct graph){list_partners, is_target}, sorting->edge, chain);
    sorting->has_failed |= length == NONE;
    for (int i = 0; i < length && !sorting->has_failed; i++) {
        int ends[2] = {chain[i] / 2, second_cell(board, chain[i])};
        int next[2] = {chain[i + 1] / 2, second_cell(board, chain[i + 1])};
        int middle = ends[0] == next[0] || ends[0] == next[1] ? ends[0] : ends[1];
        rotate(sorting, ends[0] + ends[1] - middle, middle, next[0] + next[1] - middle);
    }
    board_exchange(&sorting->board, edge / 2, second_cell(board, edge));
    sorting->edge = edge;
    sorting->is_pending = !sorting->is_pending;
}

/* ---- Cycles ---------------------------------------------------------------------------------- */

/* Exchanges the tiles on any two cells: one goes along a route, and the other comes back along it.
 */
static void exchange_cells(struct sorting *sorting, int from, int to) {
    int *route = sorting->route;
    int length =
        find_cells(sorting, from, to, (int[]){sorting->board.goal_blank, NONE, NONE}, route);
    for (int i = 0; i < length; i++) exchange(sorting, edge_between(route[i], route[i + 1]));
    for (int i = length - 2; i >= 0; i--) exchange(sorting, edge_between(route[i], route[i + 1]));
}

/* Brings home the tiles of the permutation's cycle through a cell. The one that is farthest from
 * home changes places with each of the others in turn, so its own distance costs nothing. */
static void solve_cycle(struct sorting *sorting, int first) {
    const struct board *board = &sorting->board;
    int cell = first;
    for (int other = board->tiles[first]; other != first; other = board->tiles[other])
        if (board_cell_distance(board, other, board->tiles[other]) >
            board_cell_distance(board, cell, board->tiles[cell]))
            cell = other;
    for (; board->tiles[cell] != cell && !sorting->has_failed; cell = sorting->places[cell])
        exchange_cells(sorting, cell, sorting->places[cell]);
}

/* Solves the nearest cycle, until none is left. */
static void sort(struct sorting *sorting) {
    const struct board *board = &sorting->board;
    for (int cell = 0; cell < board_cells(board); cell++)
        sorting->places[board->tiles[cell]] = cell;
    /* The first search starts on a row beside the home's. */
    int row = board->goal_blank / board->width;
    sorting->edge = 2 * (row > 0 ? row - 1 : 1) * board->width + 1;
    while (!sorting->has_failed) {
        int length = find_way(sorting, (struct graph){list_partners, has_misplaced}, sorting->edge,
                              sorting->chain);
        if (length == NONE) return;
        int edge = sorting->chain[length];
        solve_cycle(sorting,
                    board->tiles[edge / 2] != edge / 2 ? edge / 2 : second_cell(board, edge));
    }
}

/* Walks the blank across and then down, and appends the steps. */
static void walk_to(struct board *board, int cell, struct path *path) {
    while (board->blank != cell) {
        int across = cell % board->width - board->blank % board->width;
        int down = cell > board->blank ? TAQUIN_SOUTH : TAQUIN_NORTH;
        int step = across > 0 ? TAQUIN_EAST : across < 0 ? TAQUIN_WEST : down;
        board_step(board, step);
        path_push(path, step);
    }
}

/* A home elsewhere could cut some edges off from the others. So this takes the blank home and on to
 * the nearest corner, and renames the tiles for the goal that has its blank there. `detour`
 * receives the way from the home. */
static bool go_to_corner(struct sorting *sorting, struct path *detour) {
    struct board *board = &sorting->board;
    int row = 2 * (board->goal_blank / board->width) < board->height ? 0 : board->height - 1;
    int column = 2 * (board->goal_blank % board->width) < board->width ? 0 : board->width - 1;
    int corner = row * board->width + column;
    struct board goal;
    if (!board_init(&goal, board->width, board->height, board->goal_blank)) return false;
    walk_to(&goal, corner, detour);
    walk_to(board, board->goal_blank, sorting->path);
    walk_to(board, corner, sorting->path);
    int *new_homes = sorting->places;
    for (int cell = 0; cell < board_cells(board); cell++) new_homes[goal.tiles[cell]] = cell;
    for (int cell = 0; cell < board_cells(board); cell++)
        board->tiles[cell] = (uint16_t)new_homes[board->tiles[cell]];
    sorting->blank = board->goal_blank = corner;
    board_free(&goal);
    return true;
}

bool rotations_sort(const struct board *board, struct path *path) {
    enum { ARRAYS = 7 };
    size_t edges = 2 * (size_t)board_cells(board);
    struct sorting sorting = {.path = path};
    int **arrays[ARRAYS] = {&sorting.places, &sorting.visits, &sorting.queue, &sorting.parents,
                            &sorting.walk,   &sorting.chain,  &sorting.route};
    int *block = calloc(ARRAYS * edges, sizeof *block);
    if (!block) return false;
    for (size_t i = 0; i < ARRAYS; i++) *arrays[i] = block + i * edges;
    for (size_t i = 0; i < edges; i++) sorting.parents[i] = NONE;
    struct path detour = {0};
    bool has_memory = board_copy(&sorting.board, board) && go_to_corner(&sorting, &detour);
    if (has_memory) sort(&sorting);
    while (sorting.trail.count > 0) shorten_trail(&sorting);
    while (detour.count > 0) path_push(path, step_opposite(detour.steps[--detour.count]));
    has_memory =
        has_memory && !path->out_of_memory && !sorting.trail.out_of_memory && !detour.out_of_memory;
    board_free(&sorting.board);
    path_free(&sorting.trail);
    path_free(&detour);
    free(block);
    return has_memory;
}
