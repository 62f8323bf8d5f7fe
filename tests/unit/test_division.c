/* A divided proof is still a proof: however it is cut, split, stopped and stored. */
#include "core/puzzle.h"
#include "core/random.h"
#include "division/division.h"
#include "division/stored_result.h"
#include "support/boards.h"
#include "support/open_goals.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdatomic.h>
#include <stdlib.h>

#define SINGLE TAQUIN_METRIC_SINGLE
#define MULTI TAQUIN_METRIC_MULTI

/* How one proof is made. */
struct trial {
    struct proof_question question;
    int64_t distance;
    char earliest[256]; /* the earliest solution in letters, if it is known; else "" */
    uint64_t random;
    bool shares_solutions;
    int64_t longest_ms;
    atomic_int polls_left; /* until the search is stopped */
    /* Over all proofs, to show that the cases were met: */
    int divided, stops, cursors;
};

static bool should_stop(void *context) {
    return atomic_fetch_sub(&((struct trial *)context)->polls_left, 1) <= 0;
}

/* Writes the part as text, and reads it back. */
static void store_and_load(struct proof_part *part) {
    struct text_buffer text = {0};
    part_put(text_sink_of_buffer(&text), part);
    struct words words = {.rest = {text.text, text.bytes}};
    part_take(&words, part);
    ck_assert(!words.is_bad && words.rest.bytes == 0);
    free(text.text);
}

/* Puts steps to and fro before the solution. */
static void lengthen(struct proof_part *whole, const struct trial *trial, uint32_t detours) {
    struct path longer = {0};
    for (uint32_t i = 0; i < 2 * detours; i++)
        path_push(&longer, whole->solution.steps[0] ^ (int)(i % 2 * 2));
    ck_assert(path_append(&longer, whole->solution.steps, whole->solution.count));
    path_swap(&whole->solution, &longer);
    path_free(&longer);
    whole->length =
        steps_length(whole->solution.steps, whole->solution.count, trial->question.metric);
}

static void finish_part(struct trial *trial, struct proof_part *part, struct span units) {
    pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.should_stop = should_stop;
    budget.context = trial;
    for (uint32_t patience = 8; !part_is_complete(part); patience += patience / 4) {
        /* Each run splits in its own way, and must go on from where another one stopped. */
        struct division_work work = {part,
                                     units,
                                     &lock,
                                     random_below(&trial->random, 30),
                                     trial->longest_ms,
                                     (int)random_below(&trial->random, 5)};
        budget.max_threads = 1 + (random_below(&trial->random, 8) == 0);
        trial->polls_left =
            (int)random_below(&trial->random, patience < INT32_MAX / 2 ? patience : INT32_MAX / 2);
        enum division_outcome outcome = division_search(&trial->question, &budget, &work);
        ck_assert(outcome == DIVISION_DONE || outcome == DIVISION_STOPPED);
        trial->stops += outcome == DIVISION_STOPPED;
        trial->cursors += part->cursor.count > 0;
        store_and_load(part);
    }
}

static void check_answer(const struct trial *trial, const struct proof_part *sum) {
    taquin_result *result = division_result(&trial->question, sum, NULL);
    ck_assert_ptr_nonnull(result);
    int64_t max_moves = trial->question.max_moves;
    if (max_moves >= 0 && max_moves < trial->distance) {
        ck_assert_int_eq(result->status, TAQUIN_EXCEEDS_MAX_MOVES);
        ck_assert(result->lower_bound > max_moves && result->lower_bound <= trial->distance);
    } else {
        ck_assert(result->status == TAQUIN_SOLVED && result->optimal);
        ck_assert_int_eq(result->length, trial->distance);
        const struct board *board = &trial->question.puzzle->board;
        ck_assert(board->open || steps_solve(board, result->path.steps, result->path.count));
    }
    taquin_result_free(result);
}

/* Follows the distances down, always by the first move in the order E, W, N, S. */
static void find_earliest(struct trial *trial, const struct breadth *breadth, size_t rank) {
    uint16_t tiles[BREADTH_MAX_CELLS];
    char *end = trial->earliest;
    for (int order = 0; breadth->distances[rank] > 0; order++) {
        struct board board = breadth_board(breadth, rank, tiles);
        int step = (int[]){TAQUIN_EAST, TAQUIN_WEST, TAQUIN_NORTH, TAQUIN_SOUTH}[order];
        for (int count = 1;
             (count == 1 || trial->question.metric == MULTI) && board_step(&board, step); count++) {
            size_t next = breadth_rank(tiles, board_cells(&board));
            if (breadth->distances[next] >= breadth->distances[rank]) continue;
            end = (char *)memset(end, "NESW"[step], (size_t)count) + count;
            rank = next;
            order = -1;
            break;
        }
    }
    *end = '\0';
}

/* Whether one of a part's units holds the earliest solution. */
static bool holds_earliest(const struct trial *trial, struct span units) {
    struct words words = {.rest = units};
    for (int64_t left = take_number(&words, 0, INT32_MAX); left > 0; left--) {
        struct span unit = take_word(&words);
        if (*unit.start == '-') return true;
        bool ends_move = trial->question.metric == SINGLE ||
                         trial->earliest[unit.bytes] != unit.start[unit.bytes - 1];
        if (strncmp(unit.start, trial->earliest, unit.bytes) == 0 && ends_move) return true;
    }
    return false;
}

/* Finishes each part in turn, and adds it to the sum. */
static void finish_parts(struct trial *trial, const struct proof_part *whole, const char *line,
                         struct proof_part *sum) {
    bool seeks_earliest =
        *trial->earliest && !whole->is_backwards && trial->distance <= part_last_bound(whole);
    int holders = 0;
    struct proof_part part = {0};
    for (; *line; line = strchr(line, '\n') + 1) {
        struct span units = span_between(line, strchr(line, '\n'));
        ck_assert(part_start(&part, whole, strtoul(line, NULL, 10)));
        if (trial->shares_solutions) ck_assert(part_adopt_solution(&part, sum));
        finish_part(trial, &part, units);
        ck_assert(part_add(sum, &part));
        if (!seeks_earliest || !holds_earliest(trial, units)) continue;
        holders++;
        ck_assert_int_eq(part.length, trial->distance);
    }
    ck_assert_int_eq(holders, seeks_earliest);
    part_free(&part);
}

static void prove_divided(struct trial *trial, const taquin_puzzle *puzzle, int64_t distance) {
    static const size_t PART_COUNTS[] = {1, 1, 2, 3, 5, 7, 16, 64};
    uint64_t *random = &trial->random;
    trial->question.puzzle = puzzle;
    trial->question.max_moves =
        random_below(random, 5) ? TAQUIN_UNLIMITED : distance - 1 + random_below(random, 3);
    trial->distance = distance;
    struct proof_part whole = {0};
    if (division_begin(&trial->question, NULL, 1 + random_below(random, 3) * 100, 1, &whole) !=
        DIVISION_DONE) {
        part_free(&whole);
        return;
    }
    trial->divided++;
    ck_assert_int_le(whole.bound, distance);
    lengthen(&whole, trial, random_below(random, 3));
    whole.is_backwards = random_below(random, 4) == 0;
    whole.variation = (int)random_below(random, 3);
    size_t count = PART_COUNTS[random_below(random, 8)];
    struct text_buffer lines = {0};
    if (count == 1 && random_below(random, 2))
        sink_printf(text_sink_of_buffer(&lines), "%s\n", DIVISION_ONE_UNIT.start);
    else
        ck_assert_int_eq(
            division_cut(&trial->question, NULL, count, &whole, text_sink_of_buffer(&lines)),
            DIVISION_DONE);
    struct proof_part sum = {0};
    struct proof_part part = {0};
    ck_assert(part_start(&sum, &whole, 0));
    sum.bound = INT32_MAX;
    finish_parts(trial, &whole, lines.text, &sum);
    check_answer(trial, &sum);
    /* With one part that has not begun, nothing more is proven than before the cut. */
    ck_assert(part_start(&part, &whole, 1) && part_add(&sum, &part));
    ck_assert_int_eq(sum.bound, whole.bound);
    part_free(&part);
    part_free(&sum);
    part_free(&whole);
    free(lines.text);
}

START_TEST(a_divided_proof_has_the_length_of_breadth_first_search) {
    static const struct layout WEAK[] = {{SINGLE, "ABC/Daa/BCa"}, {0}};
    static const struct {
        int width, height, goal_blank;
        taquin_metric metric;
        enum { NO_TABLE, WEAK_TABLE, REAL_TABLE } table;
        size_t stride;
    } CASES[] = {{3, 3, 8, SINGLE, WEAK_TABLE, 233},  {3, 3, 4, SINGLE, NO_TABLE, 1201},
                 {3, 3, 8, MULTI, NO_TABLE, 3001},    {2, 4, 0, MULTI, NO_TABLE, 401},
                 {5, 2, 9, SINGLE, REAL_TABLE, 5003}, {5, 2, 2, MULTI, REAL_TABLE, 9001}};
    struct trial trial = {.question.metric = CASES[_i].metric, .random = (uint64_t)_i};
    if (CASES[_i].table == WEAK_TABLE) trial.question.tables = tables_with(WEAK);
    if (CASES[_i].table == REAL_TABLE) trial.question.tables = test_tables();
    struct breadth breadth =
        breadth_search(CASES[_i].width, CASES[_i].height, CASES[_i].goal_blank, CASES[_i].metric);
    for (size_t rank = 1; rank < breadth.count; rank += CASES[_i].stride * SWEEP_STRIDE) {
        if (breadth.distances[rank] == UNREACHED) continue;
        uint16_t tiles[BREADTH_MAX_CELLS];
        struct board board = breadth_board(&breadth, rank, tiles);
        taquin_puzzle *puzzle = puzzle_of(&board);
        trial.shares_solutions = random_below(&trial.random, 2);
        find_earliest(&trial, &breadth, rank);
        prove_divided(&trial, puzzle, breadth.distances[rank]);
        taquin_puzzle_free(puzzle);
    }
    ck_assert(trial.divided > 0 && (SWEEP_STRIDE > 1 || (trial.stops > 0 && trial.cursors > 0)));
    free(breadth.distances);
    if (CASES[_i].table == WEAK_TABLE) taquin_tables_close(trial.question.tables);
}
END_TEST

/* Only half of their first moves are searched. */
START_TEST(so_has_that_of_a_board_that_is_its_own_mirror_image) {
    static const struct layout WEAK[] = {{SINGLE, "ABC/Daa/BCa"}, {0}};
    struct trial trial = {.question = {.tables = _i ? NULL : tables_with(WEAK), .metric = _i}};
    struct breadth breadth = breadth_search(3, 3, 8, _i);
    for (size_t rank = 1; rank < breadth.count; rank++) {
        uint16_t tiles[BREADTH_MAX_CELLS];
        struct board board = breadth_board(&breadth, rank, tiles);
        bool is_symmetric = breadth.distances[rank] != UNREACHED;
        for (int cell = 0; cell < 9; cell++)
            is_symmetric &= tiles[cell % 3 * 3 + cell / 3] == tiles[cell] % 3 * 3 + tiles[cell] / 3;
        taquin_puzzle *puzzle = is_symmetric ? puzzle_of(&board) : NULL;
        if (puzzle) prove_divided(&trial, puzzle, breadth.distances[rank]);
        taquin_puzzle_free(puzzle);
    }
    ck_assert_int_gt(trial.divided, 20);
    free(breadth.distances);
    taquin_tables_close(trial.question.tables);
}
END_TEST

START_TEST(so_has_that_of_an_open_goal) {
    struct trial trial = {.question.metric = _i % 2, .random = 40 + (uint64_t)_i};
    trial.question.tables = _i < 2 ? test_tables() : NULL;
    for (int goal = 0; goal < (SWEEP_STRIDE > 1 ? 3 : 9); goal++) {
        struct open_case open = open_case_random(3, 3, goal % 3, &trial.random);
        struct breadth breadth = open_case_search(&open, trial.question.metric);
        for (size_t rank = 1; rank < breadth.count; rank += 60013) {
            if (breadth.distances[rank] == UNREACHED || breadth.distances[rank] == 0) continue;
            taquin_puzzle *puzzle = open_case_puzzle(&open, &breadth, rank);
            trial.shares_solutions = random_below(&trial.random, 2);
            prove_divided(&trial, puzzle, breadth.distances[rank]);
            taquin_puzzle_free(puzzle);
        }
        free(breadth.distances);
    }
    ck_assert_int_gt(trial.divided, 0);
}
END_TEST

/* Here the lead-ins are longer than the automaton's sequences. Without a table, subtrees also run
 * out of time. */
START_TEST(on_4x4_it_has_the_length_of_the_whole_proof) {
    struct trial trial = {.question = {.tables = _i < 2 ? test_tables() : NULL, .metric = _i % 2},
                          .random = 7,
                          .shares_solutions = true,
                          .longest_ms = 1};
    for (int i = 0; i < 22; i += SWEEP_STRIDE) {
        struct board board = _i < 2 ? random_board(4, 4, i % 16, &trial.random)
                                    : walked_board(4, 4, i % 16, 70, &trial.random);
        taquin_puzzle *puzzle = puzzle_of(&board);
        prove_divided(&trial, puzzle, proven_length(test_tables(), &board, _i % 2, 1));
        taquin_puzzle_free(puzzle);
        board_free(&board);
    }
    ck_assert_int_gt(trial.divided, 0);
}
END_TEST

START_TEST(a_solution_that_does_not_replay_gives_no_result) {
    taquin_puzzle *puzzle = taquin_puzzle_parse("1 2 3/4 5 6/0 7 8", NULL, NULL);
    taquin_puzzle *other = taquin_puzzle_parse("1 2 3/4 5 6/7 0 8", NULL, NULL);
    struct proof_question question = {.puzzle = puzzle, .max_moves = TAQUIN_UNLIMITED};
    struct proof_part sum = {0};
    for (int i = 0; i < 2; i++) {
        struct words words = {
            .rest = span_of(i ? " - 0 0 2 -1 2 1 0 - 2 EN 0 0" : " - 0 0 2 -1 2 1 0 - 2 EE 0 0")};
        part_take(&words, &sum);
        taquin_result *result = division_result(&question, &sum, NULL);
        ck_assert(!words.is_bad && (i ? !result : result->optimal));
        struct text_buffer text = {0};
        if (result) {
            ck_assert(result_put(text_sink_of_buffer(&text), puzzle, result));
            taquin_result *back = result_take(span_of(text.text), puzzle, SINGLE);
            ck_assert(back && back->optimal && !result_take(span_of(text.text), other, SINGLE));
            taquin_result_free(back);
            for (size_t bytes = 0; bytes < text.bytes; bytes++)
                ck_assert_ptr_null(result_take((struct span){text.text, bytes}, puzzle, SINGLE));
            strstr(text.text, "EE")[1] = 'N';
            ck_assert_ptr_null(result_take(span_of(text.text), puzzle, SINGLE));
        }
        free(text.text);
        taquin_result_free(result);
    }
    part_free(&sum);
    taquin_puzzle_free(puzzle);
    taquin_puzzle_free(other);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_divided_proof_has_the_length_of_breadth_first_search, 0, 6);
    tcase_add_loop_test(tests, so_has_that_of_a_board_that_is_its_own_mirror_image, 0, 2);
    tcase_add_loop_test(tests, so_has_that_of_an_open_goal, 0, 4);
    tcase_add_loop_test(tests, on_4x4_it_has_the_length_of_the_whole_proof, 0, 3);
    tcase_add_test(tests, a_solution_that_does_not_replay_gives_no_result);
}
