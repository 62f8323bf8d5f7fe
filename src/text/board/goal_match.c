#include "text/board/goal_match.h"

#include "core/error.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { UNNAMED = UINT16_MAX };

static bool fail_absent(const struct written_board *written, size_t cell, bool is_board,
                        taquin_error *error) {
    char place[PLACE_BYTES];
    return error_set(
        error, TAQUIN_INVALID_BOARD, "goal", "tile %.*s (%s) is in the %s but not in the %s",
        QUOTE(written->grid.tokens.cells[cell].text), grid_place(&written->grid, cell, place),
        is_board ? "board" : "goal", is_board ? "goal" : "board");
}

/* For two sides whose labels are all distinct. */
static bool match_one_to_one(const struct written_board *board, const struct written_board *goal,
                             uint16_t *cells, taquin_error *error) {
    const struct labels *ours = &board->labels;
    const struct labels *theirs = &goal->labels;
    enum label_kind kind = ours->kind == theirs->kind ? ours->kind : LABELS_WORDS;
    for (size_t i = 0; i < ours->tile_count; i++) {
        cells[i] = (uint16_t)theirs->tiles[i].cell;
        int order = label_compare(kind, &ours->tiles[i], &theirs->tiles[i]);
        /* Both lists are sorted, so the lesser label of the first pair that differs has no twin. */
        if (order < 0) return fail_absent(board, ours->tiles[i].cell, true, error);
        if (order > 0) return fail_absent(goal, theirs->tiles[i].cell, false, error);
    }
    cells[ours->tile_count] = (uint16_t)theirs->blank_cell;
    return true;
}

static bool are_twins(const struct labels *labels, size_t first, size_t second) {
    return second < labels->tile_count &&
           label_compare(labels->kind, &labels->tiles[first], &labels->tiles[second]) == 0;
}

/* A goal with few labels does not show how they are meant, so the board decides: each cell of the
 * goal is looked up among the board's labels. */
struct opening {
    const struct written_board *board, *goal;
    uint16_t *cells, *kinds, *wants;
    uint16_t *taken; /* at the first tile of each label: how many of them have a cell */
    bool has_wildcards;
    taquin_error *error;
};

static bool names_blank(const struct opening *opening, size_t cell) {
    const struct written_board *board = opening->board;
    const struct cell *named = &opening->goal->grid.tokens.cells[cell];
    return cell == opening->goal->labels.blank_cell || cell_is_blank(named) || cell_is_x(named) ||
           span_equals(named->text, board->grid.tokens.cells[board->labels.blank_cell].text);
}

static bool name_cell(struct opening *opening, size_t cell) {
    const struct written_board *goal = opening->goal;
    const struct labels *labels = &opening->board->labels;
    const struct cell *named = &goal->grid.tokens.cells[cell];
    meter_spend(opening->board->grid.tokens.meter, WORK_LINE + named->text.bytes);
    opening->wants[cell] = KIND_ANY;
    if (opening->has_wildcards && named->kind == CELL_WILDCARD) return true;
    bool is_surely_blank = cell == goal->labels.blank_cell && !opening->has_wildcards;
    size_t first = is_surely_blank ? NO_CELL : labels_find(labels, named);
    if (first == NO_CELL && !names_blank(opening, cell))
        return fail_absent(goal, cell, false, opening->error);
    if (first == NO_CELL) first = labels->tile_count;
    size_t copies = opening->taken[first]++;
    char place[PLACE_BYTES];
    if (copies > 0 && !are_twins(labels, first, first + copies))
        return error_set(opening->error, TAQUIN_INVALID_BOARD, "goal",
                         "the goal has one '%.*s' too many (%s): the board has only %zu",
                         QUOTE(named->text), grid_place(&goal->grid, cell, place), copies);
    opening->cells[first + copies] = (uint16_t)cell;
    opening->wants[cell] = opening->cells[first];
    return true;
}

static bool match_with_room(struct opening *opening) {
    const struct labels *labels = &opening->board->labels;
    size_t count = labels->tile_count + 1;
    for (size_t cell = 0; cell < count; cell++)
        if (!name_cell(opening, cell)) return false;
    /* As many tiles are left as there are free cells, and take them in order. */
    size_t free_cell = 0;
    for (size_t i = 0, first = 0; i < count; i++) {
        if (i > 0 && !are_twins(labels, i - 1, i)) first = i;
        if (opening->cells[i] == UNNAMED) {
            while (opening->wants[free_cell] != KIND_ANY) free_cell++;
            opening->cells[i] = (uint16_t)free_cell++;
        }
        opening->kinds[opening->cells[i]] = opening->wants[opening->cells[first]];
    }
    return true;
}

bool goal_match(struct goal_match *match, const struct written_board *board,
                const struct written_board *goal, taquin_error *error) {
    size_t count = written_cells(board);
    assert(count > 0);
    /* On a board that holds a "?", that is an ordinary label. */
    bool has_wildcards = goal->labels.has_wildcards;
    for (size_t cell = 0; has_wildcards && cell < count; cell++)
        has_wildcards = board->grid.tokens.cells[cell].kind != CELL_WILDCARD;
    bool has_repeats = goal->labels.has_repeats || board->labels.has_repeats;
    *match = (struct goal_match){.is_open = has_wildcards || has_repeats ||
                                            goal->labels.blank_cell == NO_CELL};
    match->cells = calloc(match->is_open ? 4 * count : count, sizeof *match->cells);
    if (!match->cells) return error_no_memory(error);
    if (!match->is_open) return match_one_to_one(board, goal, match->cells, error);
    memset(match->cells, 0xff, count * sizeof *match->cells);
    struct opening opening = {.board = board,
                              .goal = goal,
                              .cells = match->cells,
                              .kinds = match->cells + count,
                              .wants = match->cells + 2 * count,
                              .taken = match->cells + 3 * count,
                              .has_wildcards = has_wildcards,
                              .error = error};
    match->open = (struct open_goal){opening.kinds, opening.wants};
    return match_with_room(&opening);
}
