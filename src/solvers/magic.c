/* The magic board's public functions. Inside, every board and operation is read clockwise. */
#include "tables/magic.h"

#include "core/error.h"
#include "core/label_list.h"
#include "core/options.h"
#include "tables/catalogue.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_BYTES = 24, MAX_IGNORED = 2 * READING_MAX_IGNORED };

/* A taquin_magic with what it points to. */
struct problem {
    taquin_magic magic;
    taquin_order order;
    bool has_own_operations;
    char letters[MAGIC_MAX_OPERATIONS + 1];
    struct magic_board operations[MAGIC_MAX_OPERATIONS];
    const char *ignored[MAX_IGNORED + 1];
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

static bool add_operation(struct problem *problem, const taquin_magic_operation *operation,
                          taquin_error *error) {
    if (!is_letter(operation->letter))
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "an operation's name must be one letter");
    struct magic_board board;
    unsigned used = 0;
    for (int place = 0; place < MAGIC_CELLS; place++) {
        int source = (operation->result[place] + MAGIC_CELLS - 1) % MAGIC_CELLS;
        if (operation->result[place] == source + 1) used |= 1U << source;
        board.cells[turned(problem->order, place)] = (uint8_t)turned(problem->order, source);
    }
    if (used != (1U << MAGIC_CELLS) - 1)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "operation %c must hold each of 1 to 8 once; %d is missing",
                         operation->letter, __builtin_ctz(~used) + 1);
    size_t index = strlen(problem->letters);
    for (; index > 0 && toupper(problem->letters[index - 1]) >= toupper(operation->letter);
         index--) {
        if (toupper(problem->letters[index - 1]) == toupper(operation->letter))
            return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                             "operation %c is given twice", operation->letter);
        problem->letters[index] = problem->letters[index - 1];
        problem->operations[index] = problem->operations[index - 1];
    }
    problem->letters[index] = operation->letter;
    problem->operations[index] = board;
    return true;
}

static bool set_operations(struct problem *problem, const taquin_magic_options *options,
                           taquin_error *error) {
    problem->has_own_operations = options->operations != NULL;
    if (!options->operations) {
        memcpy(problem->letters, "ABC", sizeof "ABC");
        memcpy(problem->operations, MAGIC_DEFAULT_OPERATIONS, sizeof MAGIC_DEFAULT_OPERATIONS);
        return true;
    }
    if (options->operation_count < 1 || options->operation_count > MAGIC_MAX_OPERATIONS)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "operations",
                         "there are %zu operations; give 1 to %d", options->operation_count,
                         MAGIC_MAX_OPERATIONS);
    for (size_t i = 0; i < options->operation_count; i++)
        if (!add_operation(problem, &options->operations[i], error)) return false;
    return true;
}

static bool set_target(struct problem *problem, const struct label_list *start,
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
        problem->magic.target[place] = tile;
    }
    return true;
}

static const char *keep(char **end, struct span text) {
    char *start = *end;
    *end = mempcpy(start, text.start, text.bytes);
    *(*end)++ = '\0';
    return start;
}

static struct problem *problem_new(const struct label_list lists[2]) {
    size_t bytes = sizeof(struct problem);
    int64_t numbers[MAGIC_CELLS];
    bool is_numeric = true;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        bytes += lists[0].labels[tile].bytes + NUMBER_BYTES;
        is_numeric &= span_to_number(lists[0].labels[tile], &numbers[tile]);
    }
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list].reading.ignored_count; i++)
            bytes += lists[list].reading.ignored[i].bytes + 1;
    struct problem *problem = calloc(1, bytes);
    if (!problem) return NULL;
    problem->magic = (taquin_magic){
        .is_numeric = is_numeric, .letters = problem->letters, .ignored = problem->ignored};
    char *end = problem->strings;
    for (int tile = 0; tile < MAGIC_CELLS; tile++) {
        char digits[NUMBER_BYTES];
        struct span label = lists[0].labels[tile];
        if (is_numeric && label.bytes > 1)
            label = (struct span){
                digits, (size_t)snprintf(digits, sizeof digits, "%lld", (long long)numbers[tile])};
        problem->magic.labels[tile] = keep(&end, label);
    }
    const char **ignored = problem->ignored;
    for (int list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list].reading.ignored_count; i++)
            *ignored++ = keep(&end, lists[list].reading.ignored[i]);
    return problem;
}

taquin_magic *taquin_magic_read(const taquin_spelling *target, const taquin_magic_options *options,
                                taquin_error *error) {
    taquin_magic_options chosen = TAQUIN_MAGIC_OPTIONS_INIT;
    options_adopt(&chosen, options);
    struct label_list lists[2] = {0}; /* the start and the target */
    for (int tile = 0; tile < MAGIC_CELLS; tile++)
        lists[0].labels[tile] = (struct span){&"12345678"[tile], 1};
    taquin_error fault;
    struct problem *problem = NULL;
    bool is_read = (!chosen.start || label_list_read(&lists[0], chosen.start, "start", &fault)) &&
                   label_list_read(&lists[1], target, "target", &fault);
    if (is_read) {
        put_in_order(&lists[0], chosen.order);
        put_in_order(&lists[1], chosen.order);
        problem = problem_new(lists);
        if (problem) problem->order = chosen.order;
        is_read = problem ? set_target(problem, &lists[0], &lists[1], chosen.start, &fault) &&
                                set_operations(problem, &chosen, &fault)
                          : error_no_memory(&fault);
    }
    label_list_free(&lists[0]);
    label_list_free(&lists[1]);
    if (is_read) return (taquin_magic *)problem;
    free(problem);
    if (error) *error = fault;
    return NULL;
}

void taquin_magic_free(taquin_magic *magic) {
    free(magic);
}

bool taquin_magic_apply(const taquin_magic *magic, char letter, uint8_t board[TAQUIN_MAGIC_CELLS]) {
    const struct problem *problem = (const struct problem *)magic;
    size_t index = 0;
    while (problem->letters[index] && (problem->letters[index] | 32) != (letter | 32)) index++;
    if (!problem->letters[index] || !is_letter(letter)) return false;
    struct magic_board before;
    for (int place = 0; place < MAGIC_CELLS; place++)
        before.cells[turned(problem->order, place)] = board[place];
    struct magic_board after = magic_apply(&before, &problem->operations[index]);
    for (int place = 0; place < MAGIC_CELLS; place++)
        board[place] = after.cells[turned(problem->order, place)];
    return true;
}

static taquin_magic_result *walk_down(const struct problem *problem, const void *table,
                                      taquin_error *error) {
    /* Naming each tile by its clockwise place in the target makes the target 0..7. */
    struct magic_board board = {{0}};
    for (int place = 0; place < MAGIC_CELLS; place++)
        board.cells[turned(problem->order, problem->magic.target[place])] =
            (uint8_t)turned(problem->order, place);
    size_t first = 0;
    int distance = magic_table_look_up(table, &board, &first);
    size_t length = distance > 0 ? (size_t)distance : 0;
    taquin_magic_result *result = malloc(sizeof *result + length + 1);
    if (!result) {
        error_no_memory(error);
        return NULL;
    }
    char *moves = (char *)(result + 1);
    *result =
        (taquin_magic_result){distance < 0 ? TAQUIN_UNSOLVABLE : TAQUIN_SOLVED, length, moves};
    for (size_t i = 0; i < length; i++) {
        moves[i] = problem->letters[first];
        board = magic_apply(&board, &problem->operations[first]);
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
    const struct problem *problem = (const struct problem *)magic;
    bool is_shared = tables && !problem->has_own_operations;
    void *own = is_shared ? NULL : malloc(MAGIC_TABLE_BYTES);
    if (own) magic_table_fill(own, problem->operations, strlen(problem->letters));
    const void *table = is_shared ? tables_magic(tables) : own;
    if (!table) error_no_memory(error);
    taquin_magic_result *result = table ? walk_down(problem, table, error) : NULL;
    free(own);
    return result;
}

void taquin_magic_result_free(taquin_magic_result *result) {
    free(result);
}
