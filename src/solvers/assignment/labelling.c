#include "solvers/assignment/labelling.h"

#include "solvers/assignment/bisection.h"

#include <stdlib.h>
#include <string.h>

/* To mend the parity, a tile is compared with so many of the next ones of its kind. */
enum { EXCHANGE_REACH = 16 };

/* The free cell farthest from the named ones, since solvers finish the blank's corner last. Returns
 * its index among the free homes. */
static int choose_blank_home(const struct board *board, const struct groups *groups) {
    int64_t named = 0;
    int64_t x_sum = 0;
    int64_t y_sum = 0;
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (board_wants(board, cell) == KIND_ANY) continue;
        named++;
        x_sum += cell % board->width;
        y_sum += cell / board->width;
    }
    int best = 0;
    int64_t farthest = 0;
    for (int i = 0; i < groups->free.home_count; i++) {
        int cell = groups->free.homes[i];
        int64_t distance = llabs(named * (cell % board->width) - x_sum) +
                           llabs(named * (cell / board->width) - y_sum);
        if (distance < farthest) continue;
        farthest = distance;
        best = i;
    }
    return best;
}

/* Fills the targets, the blank's too. It uses up the groups' lists. */
static bool match_all(const struct matching *matching, struct groups *groups) {
    const struct board *board = matching->board;
    struct group *free_group = &groups->free;
    matching->targets[board->blank] = (uint16_t)board->goal_blank;
    if (!board_names_blank(board)) {
        int index = choose_blank_home(board, groups);
        matching->targets[board->blank] = free_group->homes[index];
        memmove(free_group->homes + index, free_group->homes + index + 1,
                (size_t)(--free_group->home_count - index) * sizeof *free_group->homes);
    }
    for (int i = 0; i < groups->count; i++)
        if (!bisection_match(matching, groups->named[i])) return false;
    /* Surplus tiles of a named kind join the unnamed ones. */
    free_group->holder_count = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        if (matching->targets[cell] == UNMATCHED)
            free_group->holders[free_group->holder_count++] = (uint16_t)cell;
    return bisection_match(matching, *free_group);
}

struct tile_exchange {
    int cells[2];
    int cost; /* what it adds to the Manhattan sum */
};

static void find_exchange(const struct board *labelled, const struct group *group,
                          struct tile_exchange *best) {
    for (int i = 0; i < group->holder_count; i++)
        for (int j = i + 1; j < group->holder_count && j <= i + EXCHANGE_REACH; j++) {
            int first = group->holders[i];
            int second = group->holders[j];
            int cost = board_cell_distance(labelled, first, labelled->tiles[second]) +
                       board_cell_distance(labelled, second, labelled->tiles[first]) -
                       board_cell_distance(labelled, first, labelled->tiles[first]) -
                       board_cell_distance(labelled, second, labelled->tiles[second]);
            if (cost < best->cost) *best = (struct tile_exchange){{first, second}, cost};
        }
}

/* Exchanges the homes of the two interchangeable tiles for which that costs least. With no such
 * pair, a solvable board has one unnamed tile, and that exchanges its home with the blank. */
static bool mend_parity(struct board *labelled, const struct board *board) {
    struct groups groups;
    bool has_memory = groups_find(&groups, board);
    if (has_memory) {
        struct tile_exchange best = {.cells = {board->blank, groups.free.holders[0]},
                                     .cost = INT32_MAX};
        find_exchange(labelled, &groups.free, &best);
        for (int i = 0; i < groups.count; i++) find_exchange(labelled, &groups.named[i], &best);
        uint16_t home = labelled->tiles[best.cells[0]];
        labelled->tiles[best.cells[0]] = labelled->tiles[best.cells[1]];
        labelled->tiles[best.cells[1]] = home;
        labelled->goal_blank = labelled->tiles[board->blank];
    }
    groups_free(&groups);
    return has_memory;
}

bool labelling_choose(struct labelling *labelling, const struct board *board, uint64_t noise) {
    struct board *labelled = &labelling->board;
    if (!board_copy(labelled, board)) return false;
    labelling->goal = (struct open_goal){board->open->wants, board->open->wants};
    labelled->open = &labelling->goal;
    memset(labelled->tiles, 0xff, (size_t)board_cells(board) * sizeof *labelled->tiles);
    struct matching matching = {
        .board = board, .targets = labelled->tiles, .is_convex = true, .noise = noise};
    struct groups groups;
    bool has_memory = groups_find(&groups, board) && match_all(&matching, &groups);
    groups_free(&groups);
    labelled->goal_blank = labelled->tiles[board->blank];
    return has_memory && (board_reaches_identity(labelled) || mend_parity(labelled, board));
}

bool path_stop_at_goal(struct path *path, const struct board *board) {
    struct board played;
    if (!board_copy(&played, board)) return false;
    path->count = board_replay_until_solved(&played, path->steps, path->count);
    board_free(&played);
    return true;
}
