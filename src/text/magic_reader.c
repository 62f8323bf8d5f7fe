/* The public functions that read the magic board: a start, a target, operations and moves. */
#include "core/decimal.h"
#include "core/error.h"
#include "core/magic.h"
#include "core/options.h"
#include "text/file/document.h"
#include "text/moves/moves_read.h"

#include <ctype.h>
#include <stdlib.h>

/* What a spelling or a record holds: one board, or a start and a target. It starts zeroed. */
struct magic_text {
    const char *field;
    taquin_order order;
    struct meter *meter;
    struct written_board start, board; /* their cells are flat, in `order` */
    bool has_start;
    const struct dropped *dropped;
    struct spelling_source source;
};

/* Whether a board is two words on one line, as "2684 5731" is. */
static bool is_two_words(const struct written_board *board, const struct passage *passage) {
    if (!board->grid.is_packed || !board->has_rows || passage->form == PASSAGE_CELLS) return false;
    const struct cell *cells = board->grid.tokens.cells;
    struct span gap = span_between(span_end(cells[3].text), cells[4].text.start);
    return cells[3].line == cells[4].line && span_stripped(gap, ",").bytes == 0;
}

static bool read_board(const struct magic_text *text, struct written_board *board,
                       const char *field, const struct passage *passage, struct stated_size size,
                       taquin_error *error) {
    struct board_rules rules = {.field = field, .is_magic = true};
    if (written_board_read(board, passage, size, &rules, text->meter, error) != BOARD_GOOD)
        return false;
    if (!board->has_rows || text->order == TAQUIN_ROWS) return true;
    if (is_two_words(board, passage))
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the two words of the %s could be two rows, or one list that is read "
                         "clockwise. Put a slash between rows, or join a list into one word",
                         field);
    struct cell *cells = board->grid.tokens.cells;
    for (int place = 4; place < 6; place++) {
        struct cell kept = cells[place];
        cells[place] = cells[magic_turned(TAQUIN_ROWS, place)];
        cells[magic_turned(TAQUIN_ROWS, place)] = kept;
    }
    return true;
}

/* A record_reader whose context is a magic_text. */
static bool take_record(void *context, const struct taquin_record *record, taquin_error *error) {
    struct magic_text *text = context;
    text->dropped = &record->dropped;
    text->has_start = record->goal.text.start != NULL;
    if (!record_check(record, text->field, error)) return false;
    if (text->has_start &&
        !read_board(text, &text->start, "start", &record->board, record->size, error))
        return false;
    return read_board(text, &text->board, text->field,
                      text->has_start ? &record->goal : &record->board, record->size, error);
}

static bool read_spelling(struct magic_text *text, const taquin_spelling *spelling,
                          taquin_error *error) {
    struct file_options options = {.rules = {.field = text->field, .is_magic = true},
                                   .meter = text->meter};
    return spelling_read_one(&text->source, spelling, &options, take_record, text, error);
}

static void magic_text_free(struct magic_text *text) {
    written_board_free(&text->start);
    written_board_free(&text->board);
    spelling_source_free(&text->source);
}

static bool add_operation(struct magic_puzzle *puzzle, const taquin_magic_operation *operation,
                          taquin_error *error) {
    if (!is_letter(operation->letter))
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "an operation's name must be one letter");
    struct magic_board board;
    unsigned used = 0;
    for (int place = 0; place < MAGIC_CELLS; place++) {
        int source = (operation->result[place] + MAGIC_CELLS - 1) % MAGIC_CELLS;
        if (operation->result[place] == source + 1) used |= 1U << source;
        board.cells[magic_turned(puzzle->order, place)] =
            (uint8_t)magic_turned(puzzle->order, source);
    }
    if (used != (1U << MAGIC_CELLS) - 1)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "operation %c must hold each of 1 to 8 once; %d is missing",
                         operation->letter, __builtin_ctz(~used) + 1);
    size_t index = strlen(puzzle->letters);
    for (; index > 0 && toupper(puzzle->letters[index - 1]) >= toupper(operation->letter);
         index--) {
        if (toupper(puzzle->letters[index - 1]) == toupper(operation->letter))
            return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                             "operation %c is given twice", operation->letter);
        puzzle->letters[index] = puzzle->letters[index - 1];
        puzzle->operations[index] = puzzle->operations[index - 1];
    }
    puzzle->letters[index] = operation->letter;
    puzzle->operations[index] = board;
    return true;
}

static bool set_operations(struct magic_puzzle *puzzle, const taquin_magic_options *options,
                           taquin_error *error) {
    puzzle->has_own_operations = options->operations != NULL;
    if (!options->operations) {
        memcpy(puzzle->letters, "ABC", sizeof "ABC");
        memcpy(puzzle->operations, MAGIC_DEFAULT_OPERATIONS, sizeof MAGIC_DEFAULT_OPERATIONS);
        return true;
    }
    if (options->operation_count < 1 || options->operation_count > MAGIC_MAX_OPERATIONS)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "there are %zu operations; give 1 to %d", options->operation_count,
                         MAGIC_MAX_OPERATIONS);
    for (size_t i = 0; i < options->operation_count; i++)
        if (!add_operation(puzzle, &options->operations[i], error)) return false;
    return true;
}

static bool set_target(struct magic_puzzle *puzzle, const struct cell *start,
                       const struct cell *target, bool has_start, taquin_error *error) {
    for (int place = 0; place < MAGIC_CELLS; place++) {
        /* With the usual start, the label 1 is the tile 0. */
        int tile = !has_start && target[place].value <= MAGIC_CELLS && target[place].value > 0
                       ? (int)target[place].value - 1
                       : 0;
        while (tile < MAGIC_CELLS && !cells_are_same(&start[tile], &target[place])) tile++;
        if (tile == MAGIC_CELLS)
            return error_set(error, TAQUIN_INVALID_BOARD, "target",
                             "label %.*s is in the target but not in the start%s",
                             QUOTE(target[place].text),
                             has_start ? "" : ", which is 1 to 8 unless 'start' is given");
        puzzle->magic.target[place] = (uint8_t)tile;
    }
    return true;
}

static const char *keep(char **end, struct span text) {
    char *start = *end;
    *end = mempcpy(start, text.start, text.bytes);
    *(*end)++ = '\0';
    return start;
}

static struct magic_puzzle *magic_puzzle_new(const struct cell *start, const struct span *ignored,
                                             size_t ignored_count) {
    size_t bytes = sizeof(struct magic_puzzle);
    bool is_numeric = true;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        bytes += start[tile].text.bytes + DECIMAL_BYTES;
        is_numeric &= start[tile].kind == CELL_NUMBER;
    }
    for (size_t i = 0; i < ignored_count; i++) bytes += ignored[i].bytes + 1;
    struct magic_puzzle *puzzle = malloc(bytes);
    if (!puzzle) return NULL;
    *puzzle = (struct magic_puzzle){.magic = {.is_numeric = is_numeric,
                                              .letters = puzzle->letters,
                                              .ignored = puzzle->ignored}};
    char *end = puzzle->strings;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        char digits[DECIMAL_BYTES];
        bool needs_digits = is_numeric && start[tile].text.bytes > 1;
        puzzle->magic.labels[tile] = keep(
            &end, needs_digits ? span_of(decimal_of(start[tile].value, digits)) : start[tile].text);
        puzzle->magic.reached[tile] = (uint8_t)tile;
    }
    for (size_t i = 0; i < ignored_count; i++) puzzle->ignored[i] = keep(&end, ignored[i]);
    return puzzle;
}

/* The start is the caller's, or that of the target's own text, or else 1 to 8. `given` is NULL if
 * the caller gives none. */
static struct magic_puzzle *join(const struct magic_text *given, const struct magic_text *own,
                                 taquin_error *error) {
    struct cell usual[MAGIC_CELLS];
    for (int i = 0; i < MAGIC_CELLS; i++)
        usual[i] = (struct cell){{&"12345678"[i], 1}, i + 1, .kind = CELL_NUMBER};
    const struct cell *start = own->has_start ? own->start.grid.tokens.cells : usual;
    struct span ignored[PUZZLE_MAX_IGNORED];
    size_t count = given ? dropped_list(given->dropped, ignored, 0) : 0;
    if (given) start = (given->has_start ? &given->start : &given->board)->grid.tokens.cells;
    for (int place = 0; place < MAGIC_CELLS && given && own->has_start; place++) {
        if (cells_are_same(&start[place], &own->start.grid.tokens.cells[place])) continue;
        error_set(error, TAQUIN_INVALID_BOARD, "start",
                  "the text has its own start, and 'start' is another; give only one");
        return NULL;
    }
    struct magic_puzzle *puzzle =
        magic_puzzle_new(start, ignored, dropped_list(own->dropped, ignored, count));
    if (!puzzle) error_no_memory(error);
    if (!puzzle || set_target(puzzle, start, own->board.grid.tokens.cells, start != usual, error))
        return puzzle;
    free(puzzle);
    return NULL;
}

/* Reads the target or, if that is NULL, the record. */
static taquin_magic *read_magic(const taquin_spelling *target, const taquin_record *record,
                                const taquin_magic_options *options, taquin_error *error) {
    taquin_magic_options chosen = TAQUIN_MAGIC_OPTIONS_INIT;
    if (!options_take(&chosen, options, "taquin_magic_options", error) ||
        !options_check_budget(chosen.budget, error))
        return NULL;
    struct meter meter;
    meter_start(&meter, chosen.budget);
    struct magic_text own = {.field = "target", .order = chosen.order, .meter = &meter};
    struct magic_text *given = chosen.start ? malloc(sizeof *given) : NULL;
    taquin_error fault;
    bool is_read = !chosen.start || given || error_no_memory(&fault);
    if (given) {
        *given = (struct magic_text){.field = "start", .order = chosen.order, .meter = &meter};
        is_read = read_spelling(given, chosen.start, &fault);
    }
    if (is_read)
        is_read = record ? take_record(&own, record, &fault) : read_spelling(&own, target, &fault);
    struct magic_puzzle *puzzle = is_read ? join(given, &own, &fault) : NULL;
    if (puzzle) puzzle->order = chosen.order;
    struct span moves = {chosen.moves, chosen.moves_bytes};
    is_read = puzzle && set_operations(puzzle, &chosen, &fault) &&
              (!moves.start || moves_apply_operations(&puzzle->magic, moves, &meter, &fault));
    if (given) magic_text_free(given);
    free(given);
    magic_text_free(&own);
    if (meter_finish(&meter, &fault) && is_read) return &puzzle->magic;
    free(puzzle);
    if (error) *error = fault;
    return NULL;
}

taquin_magic *taquin_magic_read(const taquin_spelling *target, const taquin_magic_options *options,
                                taquin_error *error) {
    return read_magic(target, NULL, options, error);
}

taquin_magic *taquin_magic_read_record(const taquin_record *record,
                                       const taquin_magic_options *options, taquin_error *error) {
    return read_magic(NULL, record, options, error);
}
