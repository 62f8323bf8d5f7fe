#include "text/goal_match.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

enum { UNNAMED = UINT16_MAX };

static bool fail_absent(const struct side *side, size_t cell, bool is_board, taquin_error *error) {
    char place[PLACE_BYTES];
    return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                     "tile %.*s (%s) is in the %s but not in the %s",
                     QUOTE(side->reading.grid.tokens.cells[cell].text),
                     grid_place(&side->reading.grid, cell, place), is_board ? "board" : "goal",
                     is_board ? "goal" : "board");
}

/* For two sides whose labels are all distinct. */
static bool match_one_to_one(const struct side *board, uint16_t *cells, taquin_error *error) {
    const struct labels *ours = &board->labels;
    const struct labels *theirs = &board->goal->labels;
    enum label_kind kind = ours->kind == theirs->kind ? ours->kind : LABELS_WORDS;
    for (size_t i = 0; i < ours->tile_count; i++) {
        cells[i] = (uint16_t)theirs->tiles[i].cell;
        int order = label_compare(kind, &ours->tiles[i], &theirs->tiles[i]);
        /* Both lists are sorted, so the lesser label of the first pair that differs has no twin. */
        if (order < 0) return fail_absent(board, ours->tiles[i].cell, true, error);
        if (order > 0) return fail_absent(board->goal, theirs->tiles[i].cell, false, error);
    }
    cells[ours->tile_count] = (uint16_t)theirs->blank_cell;
    return true;
}

/* The index of the first tile that a text names, or NO_CELL. */
static size_t find_label(const struct labels *labels, struct span text) {
    struct label wanted;
    if (!label_of(labels->kind, text, &wanted)) return NO_CELL;
    size_t low = 0;
    for (size_t high = labels->tile_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (label_compare(labels->kind, &labels->tiles[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_found =
        low < labels->tile_count && label_compare(labels->kind, &labels->tiles[low], &wanted) == 0;
    return is_found ? low : NO_CELL;
}

static bool are_twins(const struct labels *labels, size_t first, size_t second) {
    return second < labels->tile_count &&
           label_compare(labels->kind, &labels->tiles[first], &labels->tiles[second]) == 0;
}

/* A goal with few labels does not show how they are meant, so the board decides: each cell of the
 * goal is looked up among the board's labels. */
struct opening {
    const struct side *board;
    uint16_t *cells, *kinds, *wants;
    uint16_t *taken; /* at the first tile of each label: how many of them have a cell */
    bool has_wildcards;
    taquin_error *error;
};

static bool names_blank(const struct side *board, size_t cell) {
    struct span text = board->goal->reading.grid.tokens.cells[cell].text;
    return cell == board->goal->labels.blank_cell || is_blank_mark(text) ||
           span_equals(text, board->reading.grid.tokens.cells[board->labels.blank_cell].text);
}

static bool name_cell(struct opening *opening, size_t cell) {
    const struct side *goal = opening->board->goal;
    const struct labels *labels = &opening->board->labels;
    struct span text = goal->reading.grid.tokens.cells[cell].text;
    meter_spend(goal->reading.grid.tokens.meter, WORK_LINE + text.bytes);
    opening->wants[cell] = KIND_ANY;
    if (opening->has_wildcards && is_wildcard(text)) return true;
    size_t first = cell == goal->labels.blank_cell && !opening->has_wildcards
                       ? NO_CELL
                       : find_label(labels, text);
    if (first == NO_CELL && !names_blank(opening->board, cell))
        return fail_absent(goal, cell, false, opening->error);
    if (first == NO_CELL) first = labels->tile_count;
    size_t copies = opening->taken[first]++;
    char place[PLACE_BYTES];
    if (copies > 0 && !are_twins(labels, first, first + copies))
        return error_set(opening->error, TAQUIN_INVALID_BOARD, "goal",
                         "the goal has one '%.*s' too many (%s): the board has only %zu",
                         QUOTE(text), grid_place(&goal->reading.grid, cell, place), copies);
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

bool goal_match(struct goal_match *match, const struct side *board, taquin_error *error) {
    const struct labels *theirs = &board->goal->labels;
    size_t count = side_cells(board);
    bool has_wildcards = theirs->has_wildcards &&
                         find_label(&board->labels, SPAN("?")) == NO_CELL &&
                         !is_wildcard(board->grid_rules.trimmed_blank);
    *match =
        (struct goal_match){.is_open = has_wildcards || theirs->has_repeats ||
                                       theirs->blank_cell == NO_CELL || board->labels.has_repeats};
    match->cells = calloc(match->is_open ? 4 * count : count, sizeof *match->cells);
    if (!match->cells) return error_no_memory(error);
    if (!match->is_open) return match_one_to_one(board, match->cells, error);
    memset(match->cells, 0xff, count * sizeof *match->cells);
    struct opening opening = {.board = board,
                              .cells = match->cells,
                              .kinds = match->cells + count,
                              .wants = match->cells + 2 * count,
                              .taken = match->cells + 3 * count,
                              .has_wildcards = has_wildcards,
                              .error = error};
    match->open = (struct open_goal){opening.kinds, opening.wants};
    return match_with_room(&opening);
}
