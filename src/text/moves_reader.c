/* The public functions that read moves, and that make a board of them. */
#include "core/decimal.h"
#include "core/error.h"
#include "core/options.h"
#include "text/keys.h"
#include "text/moves/moves_read.h"
#include "text/puzzle_reader.h"

#include <stdlib.h>

/* A taquin_moves with the texts that it points to. */
struct stored_moves {
    taquin_moves moves;
    struct illegal_move illegal;
    char label[];
};

static taquin_moves *store_moves(struct move_list *list, bool claims_unsolvable) {
    const char *move = list->illegal.label ? list->illegal.label : list->illegal.text;
    struct stored_moves *stored =
        path_reserve(&list->bytes, 0) ? malloc(sizeof *stored + strlen(move) + 1) : NULL;
    if (!stored) return NULL;
    const void *bytes = list->bytes.steps;
    list->bytes = (struct path){0};
    bool by_tiles = list->style.notation == TAQUIN_TILES;
    bool is_legal = !list->illegal.reason[0];
    stored->illegal = list->illegal;
    memcpy(stored->label, move, strlen(move) + 1);
    stored->moves = (taquin_moves){.count = list->count,
                                   .steps = by_tiles ? NULL : bytes,
                                   .tiles = by_tiles ? bytes : NULL,
                                   .claims_unsolvable = claims_unsolvable,
                                   .illegal_move = is_legal ? NULL : stored->label,
                                   .illegal_reason = is_legal ? NULL : stored->illegal.reason};
    return &stored->moves;
}

/* Returns the count, or -1. With `moves` NULL, they are only counted. */
static int64_t read_within(const taquin_puzzle *puzzle, struct span text, const taquin_style *style,
                           size_t max_count, const taquin_budget *budget, taquin_moves **moves,
                           taquin_error *error) {
    if (!options_check_style(style, error) || !options_check_budget(budget, error)) return -1;
    struct meter meter;
    meter_start(&meter, budget);
    taquin_error fault;
    fault.code = TAQUIN_OK;
    struct move_list list = {.puzzle = puzzle,
                             .style = TAQUIN_STYLE_INIT,
                             .max_count = max_count,
                             .only_counts = !moves,
                             .meter = &meter,
                             .error = &fault};
    options_adopt(&list.style, style);
    bool claims_unsolvable = false;
    bool is_read = moves_read(&list, text, &claims_unsolvable);
    if (is_read && moves) {
        *moves = store_moves(&list, claims_unsolvable);
        is_read = *moves || error_no_memory(&fault);
    }
    move_list_free(&list);
    if (!is_read && error) *error = fault;
    return is_read ? (int64_t)list.count : -1;
}

int64_t taquin_moves_count(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                           const taquin_style *style, size_t max_count, const taquin_budget *budget,
                           taquin_error *error) {
    return read_within(puzzle, (struct span){text, text_bytes}, style, max_count, budget, NULL,
                       error);
}

taquin_moves *taquin_moves_read_within(const taquin_puzzle *puzzle, const char *text,
                                       size_t text_bytes, const taquin_style *style,
                                       size_t max_count, const taquin_budget *budget,
                                       taquin_error *error) {
    taquin_moves *moves = NULL;
    read_within(puzzle, (struct span){text, text_bytes}, style, max_count, budget, &moves, error);
    return moves;
}

taquin_moves *taquin_moves_read(const taquin_puzzle *puzzle, const char *text, size_t text_bytes,
                                const taquin_style *style, size_t max_count, taquin_error *error) {
    return taquin_moves_read_within(puzzle, text, text_bytes, style, max_count, NULL, error);
}

void taquin_moves_free(taquin_moves *moves) {
    if (!moves) return;
    free((void *)moves->steps);
    free((void *)moves->tiles);
    free(moves);
}

/* ---- A board of moves ------------------------------------------------------------------------ */

/* A board that meets a goal of numbers and wildcards. */
static taquin_puzzle *fill_free_cells(const struct written_board *goal,
                                      const taquin_read_options *options, taquin_error *error) {
    size_t count = written_cells(goal);
    const struct cell *cells = goal->grid.tokens.cells;
    struct {
        char digits[DECIMAL_BYTES];
        bool is_named; /* the number of this index is in the goal */
    } *numbers = calloc(count + 1, sizeof *numbers);
    const char **labels = calloc(count + 1, sizeof *labels);
    taquin_puzzle *puzzle = NULL;
    if (numbers && labels) {
        for (size_t i = 0; i < count; i++)
            if (cells[i].value > 0 && cells[i].value < (int64_t)count)
                numbers[cells[i].value].is_named = true;
        for (size_t i = 0, next = 1; i < count; i++) {
            while (numbers[next].is_named) next++;
            int64_t value = cells[i].value;
            if (cells[i].kind == CELL_WILDCARD && next < count) value = (int64_t)next++;
            labels[i] = decimal_of(value, numbers[i].digits);
        }
        taquin_spelling board = {
            .cells = labels, .cell_count = count, .row_cells = written_width(goal)};
        puzzle = taquin_puzzle_read(&board, options, error);
    } else {
        error_no_memory(error);
    }
    free(numbers);
    free(labels);
    return puzzle;
}

/* The puzzle whose board is where a scramble starts. */
static taquin_puzzle *start_of_moves(const taquin_read_options *options, struct meter *meter,
                                     taquin_error *error) {
    struct puzzle_reader reader;
    taquin_puzzle *puzzle = NULL;
    if (puzzle_reader_open(&reader, options, false, meter, error)) {
        const struct written_board *goal = reader.options.rules.goal;
        bool has_only_numbers = goal && goal->labels.has_wildcards;
        for (size_t i = 0; has_only_numbers && i < written_cells(goal); i++)
            has_only_numbers = goal->grid.tokens.cells[i].kind != CELL_WORD &&
                               goal->grid.tokens.cells[i].kind != CELL_LETTER;
        puzzle = has_only_numbers ? fill_free_cells(goal, options, error)
                                  : taquin_puzzle_solved(options, error);
    }
    puzzle_reader_close(&reader);
    return puzzle;
}

/* Makes a list's moves on a board, or undoes them from the last. Returns how many were legal. */
static size_t play(struct board *board, const struct move_list *list, bool undoes, bool flips) {
    bool has_tiles = list->style.notation == TAQUIN_TILES;
    const uint16_t *tiles = (const void *)list->bytes.steps;
    for (size_t made = 0; made < list->count; made++) {
        size_t index = undoes ? list->count - 1 - made : made;
        int step = has_tiles ? board_step_to_tile(board, tiles[index]) : list->bytes.steps[index];
        if (!has_tiles && undoes != flips) step = step_opposite(step);
        if (!board_step(board, step)) return made;
    }
    return list->count;
}

static taquin_puzzle *apply_moves(const struct move_list *list, bool are_solution) {
    struct board board;
    if (!board_copy(&board, &list->puzzle->board)) {
        error_no_memory(list->error);
        return NULL;
    }
    size_t made = play(&board, list, are_solution, false);
    taquin_puzzle *puzzle = made == list->count
                                ? taquin_puzzle_with_tiles(list->puzzle, board.tiles, list->error)
                                : NULL;
    if (made < list->count) {
        /* Timers write the tiles' directions, and most solvers the blank's. */
        memcpy(board.tiles, list->puzzle->board.tiles,
               (size_t)board_cells(&board) * sizeof *board.tiles);
        board.blank = list->puzzle->board.blank;
        bool fits_other_mover = list->style.notation < TAQUIN_TILES &&
                                play(&board, list, are_solution, true) == list->count;
        const char *advice = list->style.mover == TAQUIN_MOVER_TILE
                                 ? "; they would be legal with mover 'blank'"
                                 : "; they would be legal with mover 'tile'";
        error_set(list->error, TAQUIN_INVALID_MOVES, "moves",
                  "move %zu is illegal %s on a %dx%d board%s",
                  are_solution ? list->count - made : made + 1,
                  are_solution ? "if the moves are to end at the goal"
                               : "when the moves start from the goal",
                  board.width, board.height, fits_other_mover ? advice : "");
    }
    board_free(&board);
    return puzzle;
}

/* Moves fit many sizes, so a title such as "Scramble (3x3):" must not be passed over. The text
 * must be valid UTF-8. */
static bool check_stated_size(const struct board *board, struct span text, taquin_error *error) {
    const char *colon = memchr(text.start, ':', text.bytes);
    struct stated_size size =
        colon ? title_size(span_between(text.start, colon)) : (struct stated_size){0};
    if (!size.width || !size.height || (size.width == board->width && size.height == board->height))
        return true;
    return error_set(error, TAQUIN_INVALID_MOVES, "moves",
                     "the title says %dx%d, but the board is %dx%d; give 'width' and 'height'",
                     size.width, size.height, board->width, board->height);
}

taquin_puzzle *taquin_puzzle_of_moves(const char *text, size_t text_bytes,
                                      const taquin_style *style, bool are_solution,
                                      size_t max_count, const taquin_read_options *options,
                                      taquin_error *error) {
    taquin_read_options chosen;
    if (!options_take_read(&chosen, options, error) || !options_check_style(style, error))
        return NULL;
    struct meter meter;
    meter_start(&meter, chosen.budget);
    taquin_error fault = {0};
    taquin_puzzle *start = start_of_moves(&chosen, &meter, &fault);
    struct move_list list = {.puzzle = start,
                             .style = TAQUIN_STYLE_INIT,
                             .max_count = max_count,
                             .lists_tiles_only = are_solution,
                             .meter = &meter,
                             .error = &fault};
    options_adopt(&list.style, style);
    taquin_puzzle *puzzle = NULL;
    struct span written = {text, text_bytes};
    bool is_read = false;
    bool is_claim = false;
    if (start && are_solution && list.style.notation > TAQUIN_TILES)
        error_set(&fault, TAQUIN_INVALID_MOVES, "moves",
                  "taps alone do not say which board they solve; give the board or its scramble");
    else if (start)
        is_read = moves_read(&list, written, &is_claim) &&
                  check_stated_size(&start->board, written, &fault);
    if (is_read && !is_claim) puzzle = apply_moves(&list, are_solution);
    if (is_claim)
        error_set(&fault, TAQUIN_INVALID_MOVES, "moves",
                  "a claim that there is no solution makes no board");
    move_list_free(&list);
    taquin_puzzle_free(start);
    if (!puzzle && error) *error = fault;
    return puzzle;
}
