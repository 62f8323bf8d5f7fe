#include "cli/unsolvable.h"

#include "app/flags.h"

#include <string.h>

struct unsolvable_board unsolvable_of(const struct api_request *request) {
    struct unsolvable_board board = {.is_unsolvable = request->is_unsolvable};
    for (size_t i = 0; board.is_unsolvable && i < MAX_NAMED_GOALS; i++) {
        board.goals[i] = taquin_reachable_goal(request->puzzle, i);
        if (!board.goals[i]) break;
    }
    return board;
}

static void count_goal(struct unsolvable_tally *tally, const char *name) {
    for (struct goal_count *goal = tally->goals; goal < tally->goals + MAX_NAMED_GOALS; goal++) {
        if (goal->name && strcmp(goal->name, name) != 0) continue;
        goal->name = name;
        goal->boards++;
        return;
    }
}

void unsolvable_count(struct unsolvable_tally *tally, const struct unsolvable_board *board) {
    tally->boards += board->is_unsolvable;
    for (size_t i = 0; i < MAX_NAMED_GOALS && board->goals[i]; i++)
        count_goal(tally, board->goals[i]);
}

void unsolvable_report(const struct unsolvable_tally *tally) {
    if (tally->boards == 0) return;
    size_t most = 0;
    for (size_t i = 0; i < MAX_NAMED_GOALS; i++)
        if (tally->goals[i].boards > most) most = tally->goals[i].boards;
    char goals[128] = "";
    for (size_t i = 0; most > 0 && i < MAX_NAMED_GOALS; i++) {
        if (tally->goals[i].boards < most) continue;
        size_t used = strlen(goals);
        snprintf(goals + used, sizeof goals - used, "%s--goal %s", used ? " or " : "",
                 tally->goals[i].name);
    }
    const char *verb = tally->boards == 1 ? "board is" : "boards are";
    if (most == 0)
        complain("%zu %s unsolvable, and can reach no named goal", tally->boards, verb);
    else if (most == tally->boards)
        complain("%zu %s unsolvable; %s can reach %s", tally->boards, verb,
                 most == 1 ? "it" : "all of them", goals);
    else
        complain("%zu %s unsolvable; %zu of them can reach %s", tally->boards, verb, most, goals);
}
