/* The public functions that make a puzzle. */
#include "core/options.h"
#include "text/puzzle_reader.h"

#include <string.h>

/* With neither a board nor a record, the puzzle is the solved one. */
static taquin_puzzle *read_puzzle(const taquin_spelling *board, const taquin_record *record,
                                  const taquin_read_options *options, taquin_error *error) {
    taquin_read_options chosen = TAQUIN_READ_OPTIONS_INIT;
    options_adopt(&chosen, options);
    struct meter meter;
    meter_start(&meter, chosen.budget);
    taquin_error fault;
    taquin_puzzle *puzzle = NULL;
    struct puzzle_reader *reader = puzzle_reader_new(&chosen, board || record, &meter, &fault);
    if (reader)
        puzzle = board    ? puzzle_reader_read(reader, board, &fault)
                 : record ? puzzle_reader_read_record(reader, record, &fault)
                          : puzzle_reader_solved(reader, &fault);
    puzzle_reader_free(reader);
    if (meter_finish(&meter, &fault) && puzzle) return puzzle;
    taquin_puzzle_free(puzzle);
    if (error) *error = fault;
    return NULL;
}

taquin_puzzle *taquin_puzzle_read(const taquin_spelling *board, const taquin_read_options *options,
                                  taquin_error *error) {
    return read_puzzle(board, NULL, options, error);
}

taquin_puzzle *taquin_puzzle_read_record(const taquin_record *record,
                                         const taquin_read_options *options, taquin_error *error) {
    return read_puzzle(NULL, record, options, error);
}

taquin_puzzle *taquin_puzzle_solved(const taquin_read_options *options, taquin_error *error) {
    return read_puzzle(NULL, NULL, options, error);
}

taquin_puzzle *taquin_puzzle_parse(const char *board, const char *goal, taquin_error *error) {
    taquin_spelling goal_spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = goal ? &goal_spelling : NULL;
    return read_puzzle(&(taquin_spelling){.text = board, .text_bytes = strlen(board)}, NULL,
                       &options, error);
}
