#include "solvers/assignment/bisection.h"

#include "runtime/platform.h"
#include "solvers/assignment/hungarian.h"

#include <stdlib.h>

enum { LEAF_HOMES = 64 };

static int compare_cells(const void *first, const void *second) {
    return *(const uint16_t *)first - *(const uint16_t *)second;
}

static int compare_by_column(const void *first, const void *second, void *width) {
    int order =
        *(const uint16_t *)first % *(int *)width - *(const uint16_t *)second % *(int *)width;
    return order ? order : compare_cells(first, second);
}

static int compare_by_distance(const void *first, const void *second, void *distances) {
    const uint16_t *of = distances;
    int order = of[*(const uint16_t *)first] - of[*(const uint16_t *)second];
    return order ? order : compare_cells(first, second);
}

static void sort_along(uint16_t *cells, int count, bool by_column, int width) {
    if (by_column)
        qsort_r(cells, (size_t)count, sizeof *cells, compare_by_column, &width);
    else
        qsort(cells, (size_t)count, sizeof *cells, compare_cells);
}

/* Whether the box around the homes and the holders is wider than it is high. */
static bool is_wide(struct group group, int width) {
    int least[2] = {TAQUIN_MAX_SIDE, TAQUIN_MAX_SIDE};
    int most[2] = {0, 0};
    for (int i = 0; i < 2 * group.home_count; i++) {
        int cell = i % 2 ? group.holders[i / 2] : group.homes[i / 2];
        for (int axis = 0; axis < 2; axis++) {
            int place = axis ? cell % width : cell / width;
            if (place < least[axis]) least[axis] = place;
            if (place > most[axis]) most[axis] = place;
        }
    }
    return most[1] - least[1] > most[0] - least[0];
}

/* The group has as many holders as homes. The first half of each, along one axis, go together. */
// NOLINTNEXTLINE(misc-no-recursion): each call halves the group, so at most 16 deep
static bool bisect(const struct matching *matching, struct group group) {
    if (group.home_count <= LEAF_HOMES) return hungarian_match(matching, &group) == MATCH_DONE;
    int width = matching->board->width;
    bool by_column = is_wide(group, width);
    sort_along(group.holders, group.holder_count, by_column, width);
    sort_along(group.homes, group.home_count, by_column, width);
    int half = group.home_count / 2;
    int rest = group.home_count - half;
    return bisect(matching, (struct group){group.holders, group.homes, half, half}) &&
           bisect(matching, (struct group){group.holders + half, group.homes + half, rest, rest});
}

/* Leaves the group only the holders that are nearest to some home. */
static bool drop_surplus(const struct board *board, struct group *group) {
    int cells = board_cells(board);
    uint16_t *distances = calloc((size_t)cells, sizeof *distances);
    if (!distances) return false;
    for (int cell = 0; cell < cells; cell++) distances[cell] = 2 * TAQUIN_MAX_SIDE;
    for (int i = 0; i < group->home_count; i++) distances[group->homes[i]] = 0;
    /* The distance transform: one pass from each end. */
    for (int i = 0; i < 2 * cells; i++) {
        int cell = i < cells ? i : 2 * cells - 1 - i;
        for (int step = 0; step < STEP_COUNT; step++) {
            int other = board_neighbour(board, cell, step);
            if (other >= 0 && distances[other] < distances[cell])
                distances[cell] = (uint16_t)(distances[other] + 1);
        }
    }
    qsort_r(group->holders, (size_t)group->holder_count, sizeof *group->holders,
            compare_by_distance, distances);
    group->holder_count = group->home_count;
    free(distances);
    return true;
}

bool bisection_match(const struct matching *matching, struct group group) {
    /* A cut could part a tile from the home that it stands on. */
    if (group.home_count > LEAF_HOMES) match_in_place(matching, &group);
    if (group.home_count <= LEAF_HOMES) return hungarian_match(matching, &group) == MATCH_DONE;
    return (group.holder_count == group.home_count || drop_surplus(matching->board, &group)) &&
           bisect(matching, group);
}
