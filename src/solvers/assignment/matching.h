/* What the ways of matching a group's holders with its homes share. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_MATCHING_H
#define TAQUIN_SOLVERS_ASSIGNMENT_MATCHING_H

#include "core/groups.h"
#include "runtime/budget.h"

enum { UNMATCHED = UINT16_MAX };

enum match_outcome { MATCH_DONE, MATCH_STOPPED, MATCH_OUT_OF_MEMORY };

struct matching {
    const struct board *board;
    uint16_t *targets; /* for the tile on each cell: the home that it gets, or UNMATCHED */
    /* A pair costs its Manhattan distance. With `is_convex`, two short ways cost less than a long
     * one and none, so that tiles which are alike need not pass each other. */
    bool is_convex;
    uint64_t noise;        /* not 0: blurs the convex cost, to find another good matching */
    struct budget *budget; /* may be NULL */
};

/* Gives each holder that stands on one of the homes that home, and takes both off the lists, which
 * are in reading order. By the triangle inequality, some least sum of distances does the same. */
static inline void match_in_place(const struct matching *matching, struct group *group) {
    int holders = 0;
    int homes = 0;
    int home = 0;
    for (int holder = 0; holder < group->holder_count; holder++) {
        uint16_t cell = group->holders[holder];
        while (home < group->home_count && group->homes[home] < cell)
            group->homes[homes++] = group->homes[home++];
        if (home < group->home_count && group->homes[home] == cell)
            matching->targets[cell] = group->homes[home++];
        else
            group->holders[holders++] = cell;
    }
    while (home < group->home_count) group->homes[homes++] = group->homes[home++];
    group->holder_count = holders;
    group->home_count = homes;
}

#endif
