#include "solvers/ida/crossings.h"

#include <assert.h>
#include <string.h>

void crossings_count(const struct board *board, const struct group *group, int32_t *balances,
                     int64_t moves[AXIS_COUNT]) {
    int lines = board->height + board->width;
    int surplus = group->holder_count - group->home_count;
    memset(balances, 0, (size_t)lines * sizeof *balances);
    for (int i = 0; i < group->holder_count + group->home_count; i++) {
        bool is_holder = i < group->holder_count;
        int cell = is_holder ? group->holders[i] : group->homes[i - group->holder_count];
        balances[cell / board->width] += is_holder ? 1 : -1;
        balances[board->height + cell % board->width] += is_holder ? 1 : -1;
    }
    for (int line = 0; line < lines; line++) {
        if (line != 0 && line != board->height) balances[line] += balances[line - 1];
        moves[line < board->height ? AXIS_DOWN : AXIS_ACROSS] +=
            crossings_needed(balances[line], surplus);
    }
}

int64_t crossings_bound(const struct board *board, taquin_metric metric) {
    assert(board->width > 1 && board->height > 1);
    struct groups groups;
    int64_t moves[AXIS_COUNT] = {0};
    int32_t balances[2 * TAQUIN_MAX_SIDE];
    bool has_groups = groups_find(&groups, board);
    for (int i = 0; has_groups && i < groups.count; i++)
        crossings_count(board, &groups.named[i], balances, moves);
    groups_free(&groups);
    return crossings_length(board, metric, moves, board_misplaced(board));
}
