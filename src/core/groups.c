/* A counting sort of the cells, by what they hold and by what they want. */
#include "core/groups.h"

#include <stdlib.h>

/* Until the gaps are closed, a group lies at its kind's number. */
static struct group *group_of(struct groups *groups, int kind) {
    return kind == KIND_ANY ? &groups->free : &groups->named[kind];
}

/* Counts each group's cells, and also lists them if `is_listing`. */
static void distribute(struct groups *groups, const struct board *board, bool is_listing) {
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (cell != board->blank) {
            struct group *group = group_of(groups, board_kind(board, board->tiles[cell]));
            if (is_listing) group->holders[group->holder_count] = (uint16_t)cell;
            group->holder_count++;
        }
        if (cell != board->goal_blank || !board_names_blank(board)) {
            struct group *group = group_of(groups, board_wants(board, cell));
            if (is_listing) group->homes[group->home_count] = (uint16_t)cell;
            group->home_count++;
        }
    }
}

bool groups_find(struct groups *groups, const struct board *board) {
    size_t cells = (size_t)board_cells(board);
    *groups = (struct groups){.named = calloc(cells, sizeof(struct group) + 3 * sizeof(uint16_t))};
    if (!groups->named) return false;
    distribute(groups, board, false);
    uint16_t *room = (uint16_t *)(groups->named + cells);
    for (struct group *group = groups->named; group < groups->named + cells; group++) {
        int needed = group->holder_count + group->home_count;
        *group = (struct group){.homes = room, .holders = room + group->home_count};
        room += needed;
    }
    groups->free = (struct group){.homes = room, .holders = room + groups->free.home_count};
    distribute(groups, board, true);
    for (size_t kind = 0; kind < cells; kind++)
        if (groups->named[kind].home_count > 0)
            groups->named[groups->count++] = groups->named[kind];
    return true;
}

void groups_free(struct groups *groups) {
    free(groups->named);
}
