/* The magic board's public functions. Inside, every board and operation is read clockwise. */
#include "tables/magic.h"

#include "core/error.h"
#include "core/options.h"
#include "tables/catalogue.h"
#include "text/label_list.h"
#include "text/moves_read.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = 24 };

/* A taquin_magic with what it points to. */
struct magic_puzzle {
    taquin_magic magic;
    taquin_order order;
    bool has_own_operations;
    char letters[MAGIC_MAX_OPERATIONS + 1];
    struct magic_board operations[MAGIC_MAX_OPERATIONS];
    const char *ignored[PUZZLE_MAX_IGNORED + 1];
    char strings[];
};

/* Takes a place in `order` to the clockwise one, and back. */
static int turned(taquin_order order, int place) {
    return order == TAQUIN_ROWS && place >= MAGIC_CELLS / 2 ? MAGIC_CELLS + 3 - place : place;
}

static void put_in_order(struct label_list *list, taquin_order order) {
    if (!list->in_rows || order == TAQUIN_ROWS) return;
    struct span labels[MAGIC_CELLS];
    for (int place = 0; place < MAGIC_CELLS; place++)
        labels[place] = list->labels[turned(TAQUIN_ROWS, place)];
    memcpy(list->labels, labels, sizeof labels);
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
        board.cells[turned(puzzle->order, place)] = (uint8_t)turned(puzzle->order, source);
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

static bool set_target(struct magic_puzzle *puzzle, const struct label_list *start,
                       const struct label_list *target, bool has_start, taquin_error *error) {
    for (int place = 0; place < MAGIC_CELLS; place++) {
        uint8_t tile = 0;
        while (tile < MAGIC_CELLS && !labels_are_same(start->labels[tile], target->labels[place]))
            tile++;
        if (tile == MAGIC_CELLS)
            return error_set(error, TAQUIN_INVALID_BOARD, "target",
                             "label %.*s is in the target but not in the start%s",
                             QUOTE(target->labels[place]),
                             has_start ? "" : ", which is 1 to 8 unless 'start' is given");
        puzzle->magic.target[place] = tile;
    }
    return true;
}

static bool apply_moves(taquin_magic *magic, const taquin_magic_options *options,
                        struct meter *meter, taquin_error *error) {
    for (int place = 0; place < MAGIC_CELLS; place++) magic->reached[place] = (uint8_t)place;
    if (!options->moves) return true;
    struct path moves;
    bool is_read = moves_read_operations(
        &moves, (struct span){options->moves, options->moves_bytes}, magic->letters, meter, error);
    for (size_t i = 0; is_read && i < moves.count && meter_spend(meter, WORK_LINE); i++)
        taquin_magic_apply(magic, (char)moves.steps[i], magic->reached);
    magic->move_count = moves.count;
    path_free(&moves);
    return is_read;
}

static const char *keep(char **end, struct span text) {
    char *start = *end;
    *end = mempcpy(start, text.start, text.bytes);
    *(*end)++ = '\0';
    return start;
}

/* `texts` are those of the start and the target, for what was dropped from them. */
static struct magic_puzzle *magic_puzzle_new(const struct label_list *start,
                                             const struct label_lists texts[2]) {
    size_t bytes = sizeof(struct magic_puzzle);
    int64_t numbers[MAGIC_CELLS];
    bool is_numeric = true;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        bytes += start->labels[tile].bytes + NUMBER_BYTES;
        is_numeric &= span_to_number(start->labels[tile], &numbers[tile]);
    }
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < texts[list].ignored_count; i++)
            bytes += texts[list].ignored[i].bytes + 1;
    struct magic_puzzle *puzzle = calloc(1, bytes);
    if (!puzzle) return NULL;
    puzzle->magic = (taquin_magic){
        .is_numeric = is_numeric, .letters = puzzle->letters, .ignored = puzzle->ignored};
    char *end = puzzle->strings;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        char digits[NUMBER_BYTES];
        struct span label = start->labels[tile];
        if (is_numeric && label.bytes > 1)
            label = (struct span){
                digits, (size_t)snprintf(digits, sizeof digits, "%lld", (long long)numbers[tile])};
        puzzle->magic.labels[tile] = keep(&end, label);
    }
    const char **ignored = puzzle->ignored;
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < texts[list].ignored_count; i++)
            *ignored++ = keep(&end, texts[list].ignored[i]);
    return puzzle;
}

/* The start: that of the options or of the target's own text, which must agree, or else 1 to 8. */
static bool choose_start(struct label_list *start, struct label_lists texts[2],
                         const taquin_magic_options *options, taquin_error *error) {
    struct label_list *given = texts[0].has_start ? &texts[0].start : &texts[0].board;
    struct label_list *own = &texts[1].start;
    put_in_order(given, options->order);
    put_in_order(own, options->order);
    for (int place = 0; place < MAGIC_CELLS; place++) {
        if (options->start && texts[1].has_start &&
            !labels_are_same(given->labels[place], own->labels[place]))
            return error_set(error, TAQUIN_INVALID_BOARD, "start",
                             "the text has its own start, and 'start' is another; give only one");
        start->labels[place] = options->start       ? given->labels[place]
                               : texts[1].has_start ? own->labels[place]
                                                    : (struct span){&"12345678"[place], 1};
    }
    return true;
}

/* Reads the target or, if that is NULL, the record. */
static taquin_magic *read_magic(const taquin_spelling *target, const taquin_record *record,
                                const taquin_magic_options *options, taquin_error *error) {
    taquin_magic_options chosen = TAQUIN_MAGIC_OPTIONS_INIT;
    options_adopt(&chosen, options);
    struct label_lists texts[2] = {0}; /* of the start and the target */
    struct label_list start = {0};
    struct meter meter;
    meter_start(&meter, chosen.budget);
    taquin_error fault;
    struct magic_puzzle *puzzle = NULL;
    bool is_read =
        (!chosen.start || label_lists_read(&texts[0], chosen.start, "start", &meter, &fault)) &&
        (target ? label_lists_read(&texts[1], target, "target", &meter, &fault)
                : label_lists_read_record(&texts[1], record, &meter, &fault)) &&
        choose_start(&start, texts, &chosen, &fault);
    if (is_read) {
        put_in_order(&texts[1].board, chosen.order);
        puzzle = magic_puzzle_new(&start, texts);
        if (puzzle) puzzle->order = chosen.order;
        is_read = puzzle ? set_target(puzzle, &start, &texts[1].board,
                                      chosen.start || texts[1].has_start, &fault) &&
                               set_operations(puzzle, &chosen, &fault) &&
                               apply_moves(&puzzle->magic, &chosen, &meter, &fault)
                         : error_no_memory(&fault);
    }
    label_lists_free(&texts[0]);
    label_lists_free(&texts[1]);
    if (meter_finish(&meter, &fault) && is_read) return (taquin_magic *)puzzle;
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

void taquin_magic_free(taquin_magic *magic) {
    free(magic);
}

bool taquin_magic_apply(const taquin_magic *magic, char letter, uint8_t board[TAQUIN_MAGIC_CELLS]) {
    const struct magic_puzzle *puzzle = (const struct magic_puzzle *)magic;
    size_t index = 0;
    while (puzzle->letters[index] && (puzzle->letters[index] | 32) != (letter | 32)) index++;
    if (!puzzle->letters[index] || !is_letter(letter)) return false;
    struct magic_board before;
    for (int place = 0; place < MAGIC_CELLS; place++)
        before.cells[turned(puzzle->order, place)] = board[place];
    struct magic_board after = magic_apply(&before, &puzzle->operations[index]);
    for (int place = 0; place < MAGIC_CELLS; place++)
        board[place] = after.cells[turned(puzzle->order, place)];
    return true;
}

static taquin_magic_result *walk_down(const struct magic_puzzle *puzzle, const void *table,
                                      taquin_error *error) {
    /* Naming each tile by its clockwise place in the target makes the target 0..7. */
    struct magic_board board = {{0}};
    for (int place = 0; place < MAGIC_CELLS; place++)
        board.cells[turned(puzzle->order, puzzle->magic.target[place])] =
            (uint8_t)turned(puzzle->order, place);
    size_t first = 0;
    int distance = magic_table_look_up(table, &board, &first);
    size_t length = distance > 0 ? (size_t)distance : 0;
    taquin_magic_result *result = malloc(sizeof *result + length + 1);
    if (!result) {
        error_no_memory(error);
        return NULL;
    }
    char *moves = (char *)(result + 1);
    *result = (taquin_magic_result){.status = distance < 0 ? TAQUIN_UNSOLVABLE : TAQUIN_SOLVED,
                                    .length = length,
                                    .moves = moves};
    for (size_t i = 0; i < length; i++) {
        moves[i] = puzzle->letters[first];
        board = magic_apply(&board, &puzzle->operations[first]);
        magic_table_look_up(table, &board, &first);
    }
    moves[length] = '\0';
    if (distance < 0 || memcmp(board.cells, "\0\1\2\3\4\5\6\7", MAGIC_CELLS) == 0) return result;
    free(result);
    error_set(error, TAQUIN_INTERNAL, NULL, "a solution failed its replay");
    return NULL;
}

taquin_magic_result *taquin_magic_solve(taquin_tables *tables, const taquin_magic *magic,
                                        taquin_error *error) {
    const struct magic_puzzle *puzzle = (const struct magic_puzzle *)magic;
    bool is_shared = tables && !puzzle->has_own_operations;
    void *own = is_shared ? NULL : malloc(MAGIC_TABLE_BYTES);
    if (own) magic_table_fill(own, puzzle->operations, strlen(puzzle->letters));
    const void *table = is_shared ? tables_magic(tables) : own;
    if (!table) error_no_memory(error);
    taquin_magic_result *result = table ? walk_down(puzzle, table, error) : NULL;
    free(own);
    return result;
}

void taquin_magic_result_free(taquin_magic_result *result) {
    free(result);
}
